#include <bits/stdc++.h>
using namespace std;
typedef vector<string> B;
B nx(B b){B r=b;
 for(int y=0;y<11;y++)for(int x=0;x<11;x++){int n=0;
  for(int i=max(0,y-1);i<min(11,y+2);i++)for(int j=max(0,x-1);j<min(11,x+2);j++)n+=b[i][j]=='0';
  r[y][x]=n==3||(n==4&&b[y][x]=='0')?'0':'.';}
 return r;}
int main(){
 B s(11,string(11,'.'));string w;
 for(int i=3;i<8;i++){cin>>w;s[i].replace(3,5,w);}
 int g=0;
 auto show=[&]{B b=s;for(int i=0;i<g;i++)b=nx(b);
  vector<string> side={"gen "+to_string(g),"","0 = on",". = off","","#n go to...","+n skip...","-1 quit","","",""};
  for(int y=0;y<11;y++){for(char c:b[y])cout<<c<<' ';cout<<"  "<<side[y]<<'\n';}};
 show();
 while(cin>>w&&w!="-1")if(regex_match(w,regex("[#+][0-9]+"))){g=(w[0]=='+')*g+stoi(w.substr(1));show();}
}
