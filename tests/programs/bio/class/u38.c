#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int first[11][11],a[11][11],b[11][11],gen;
int get(int y,int x){return y>=0&&x>=0&&y<11&&x<11&&a[y][x];}
void step(){
  for(int y=0;y<11;y++)for(int x=0;x<11;x++){
    int n=-a[y][x];
    for(int k=0;k<9;k++)n+=get(y+k/3-1,x+k%3-1);
    b[y][x]=n==3||(n==2&&a[y][x]);
  }
  memcpy(a,b,sizeof a);
}
void show(){
  memcpy(a,first,sizeof a);
  for(int i=0;i<gen;i++)step();
  for(int y=0;y<11;y++){for(int x=0;x<11;x++)printf("%c ",a[y][x]?'*':'.');printf("\n");}
}
int main(){
  char s[999];
  for(int y=0;y<5;y++){scanf("%s",s);for(int x=0;x<5;x++)first[x+3][y+3]=s[x]=='0';}
  show();
  while(scanf("%998s",s)==1){
    if(!strcmp(s,"-1"))return 0;
    if(!s[1]||s[1+strspn(s+1,"0123456789")])continue;
    int n=atoi(s+1);
    if(s[0]=='#'){gen=n;show();}
    if(s[0]=='+'){gen+=n;show();}
  }
}
