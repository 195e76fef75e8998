#include <stdio.h>
#include <string.h>
#include "grid.h"
int main(){Grid z={0};int t=0;
 for(int r=0;r<4608;r++){Grid g=z;for(int i=0;i<25;i++)g.c[4+i/5][4+i%5]=1;
  for(int i=0;i<5;i++)g=step(g,r/512,r%512);
  t+=!memcmp(&g,&z,sizeof z);}
 printf("%d\n",t);}
