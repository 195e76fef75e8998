#include <stdlib.h>
#include <string.h>
#include "life.h"
static int get(const unsigned char*p,int rb,int x,int y){return p[y*rb+(x>>3)]>>(7-(x&7))&1;}
pascal long PropagateLife(BitMap cells,long numGenerations,short birthRules,short deathRules){
 int w=cells.bounds.right,h=cells.bounds.bottom,rb=cells.rowBytes,x,y,i,j; long g=0,sz=(long)rb*h;
 unsigned char*p=(unsigned char*)cells.baseAddr,*o=(unsigned char*)malloc(sz);
 do{ int ch=0;
  memcpy(o,p,sz);
  for(y=0;y<h;y++)for(x=0;x<w;x++){int k=0,me=get(o,rb,x,y);
   for(i=-1;i<2;i++)for(j=-1;j<2;j++)if(i||j)k+=get(o,rb,(x+j+w)%w,(y+i+h)%h);
   if((me?deathRules:birthRules)>>k&1){p[y*rb+(x>>3)]^=128>>(x&7);ch=1;}
  }
  g++; if(!ch)break;
 }while(g<numGenerations);
 free(o); return g;
}
