#include <stdio.h>
#include <string.h>
#include "grid.h"
Grid s;
void show(int g){Grid b=s;while(g--)b=step(b,3,12);
 puts("    1  2  3  4  5  6  7  8  9 10 11");
 for(int y=1;y<12;y++){printf("%2d",y);for(int x=1;x<12;x++)printf("%3c",b.c[y][x]?'X':'o');printf("%3d\n",y);}
 puts("    1  2  3  4  5  6  7  8  9 10 11");}
int main(void){char l[999],d[10],e;int g=0,n;
 for(int y=0;y<5;y++){fgets(l,999,stdin);for(int x=0;x<5;x++)s.c[y+4][x+4]=l[x]=='0';}
 show(0);
 while(fgets(l,999,stdin)&&strcmp(l,"-1\n"))
  if((*l=='#'||*l=='+')&&sscanf(l+1,"%9[0-9]%c",d,&e)==2&&e=='\n'){sscanf(d,"%d",&n);show(g=*l=='#'?n:g+n);}
}
