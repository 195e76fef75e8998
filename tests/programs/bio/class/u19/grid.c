#include "grid.h"
Grid step(Grid a,int birth,int stay){Grid b=a;
 for(int y=1;y<12;y++)for(int x=1;x<12;x++){int n=-a.c[y][x];
  for(int k=0;k<9;k++)n+=a.c[y+k/3-1][x+k%3-1];
  b.c[y][x]=a.c[y][x]?stay>>n&1:n==birth;}
 return b;}
