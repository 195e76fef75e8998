#include <stdlib.h>
#include <string.h>
long PropagateLife(BitMap c,long n,short b,short d){
int w=c.bounds.right,h=c.bounds.bottom,r=c.rowBytes,x,y,k,s,u,v;char*o=malloc(r*h);long g;
for(g=0;g<n;g++){memcpy(o,c.baseAddr,r*h);
for(y=0;y<h;y++)for(x=0;x<w;x++){
for(s=k=0;k<9;k++)if(k!=4){u=x+k%3-1;v=y+k/3-1;u=u<0?w-1:u<w?u:0;v=v<0?h-1:v<h?v:0;s+=o[v*r+u/8]>>(7-u%8)&1;}
c.baseAddr[y*r+x/8]^=((o[y*r+x/8]>>(7-x%8)&1?d:b)>>s&1)<<(7-x%8);}}
return n;}
