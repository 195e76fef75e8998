#include <stdio.h>
#include <stdlib.h>
#include <ctype.h>
char l[500];int first[169],a[169],b[169],g;
int d[]={-14,-13,-12,-1,1,12,13,14};
void line(){int c,n=0;while((c=getchar())!='\n'){if(c==EOF)exit(0);if(n<499)l[n++]=c;}l[n]=0;}
void draw(){int i,k,x,y;
 for(i=0;i<169;i++)a[i]=first[i];
 for(k=0;k<g;k++){
  for(y=1;y<12;y++)for(x=1;x<12;x++){int n=0,p=y*13+x;for(i=0;i<8;i++)n+=a[p+d[i]];b[p]=(n|a[p])==3;}
  for(i=0;i<169;i++)a[i]=b[i];}
 printf("\033[2J\033[HLIFE gen %d\n",g);
 for(y=0;y<11;y++)puts("...........");
 for(i=0;i<169;i++)if(a[i])printf("\033[%d;%dH\033[32m@\033[0m",i/13+1,i%13);
 printf("\033[14;1H> ");fflush(stdout);}
int main(){char*e;
 for(int y=4;y<9;y++){line();for(int x=0;x<5;x++)first[y*13+x+4]=l[x]=='0';}
 draw();
 for(;;){line();
  if(!l[0]||!isdigit(l[1]))continue;
  int n=strtol(l+1,&e,10);if(*e)continue;
  if(l[0]=='-'&&n==1)return 0;
  if(l[0]=='#')g=n,draw();
  if(l[0]=='+')g+=n,draw();}}
