#include <iostream>
#include <sstream>
#include <array>
using namespace std;
array<array<int,13>,13> start{},b,c;
void out(int g){
 cout<<"Loading................................."<<endl;
 b=start;
 while(g--){c=b;for(int i=1;i<=11;i++)for(int j=1;j<=11;j++){int n=-c[i][j];
  for(int p:{-1,0,1})for(int q:{-1,0,1})n+=c[i+p][j+q];
  if(n!=2)b[i][j]=n==3;}}
 for(int i=1;i<=11;i++){for(int j=1;j<=11;j++)cout<<(b[i][j]?"(o)":"...");cout<<endl;}
}
int main(){ios::sync_with_stdio(false);
 string s;for(int i=0;i<5;i++){getline(cin,s);for(int j=0;j<5;j++)start[i+4][j+4]=s[j]=='0';}
 int g=0;out(0);
 while(getline(cin,s)&&s!="-1"){stringstream z(s);char k;int n;
  if(z>>k>>n&&z.eof()&&isdigit(s[1])){if(k=='#')out(g=n);else if(k=='+')out(g+=n);}}
}
