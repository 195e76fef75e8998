#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int b[11][11],s[11][11];
void rd(void){char l[99];for(int r=0;r<5;r++){fgets(l,99,stdin);for(int c=0;c<5;c++)s[r+3][c+3]=l[c]=='0';}memcpy(b,s,sizeof b);}
void step(void){int t[11][11];for(int r=0;r<11;r++)for(int c=0;c<11;c++){int k=-b[r][c];for(int i=r-1;i<r+2;i++)for(int j=c-1;j<c+2;j++)if(i>=0&&j>=0&&i<11&&j<11)k+=b[i][j];t[r][c]=k==3||(k==2&&b[r][c]);}memcpy(b,t,sizeof b);}
void show(void){printf("\033[2J");for(int r=0;r<11;r++)for(int c=0;c<11;c++)printf("\033[%d;%dH%c",r+2,2*c+3,b[r][c]?'0':'.');printf("\033[15;1HCommand: ");}
int main(){char l[999];int n;rd();show();while(fgets(l,999,stdin)&&strcmp(l,"-1\n")){if(sscanf(l,"#%d",&n)==1&&n>=0)memcpy(b,s,sizeof b);else if(sscanf(l,"+%d",&n)!=1||n<0)continue;while(n--)step();show();}system("pause");return 0;}
