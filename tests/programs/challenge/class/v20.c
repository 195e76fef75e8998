#include <stdlib.h>
#include <string.h>
#include "life.h"
#define P(i, j) (was[(j) * c.rowBytes + (i) / 8] >> (7 - (i) % 8) & 1)
long PropagateLife(BitMap c, long n, short birthRules, short deathRules) {
  unsigned char birth = birthRules;
  int W = c.bounds.right, H = c.bounds.bottom, size = H * c.rowBytes;
  unsigned char *was = malloc(size);
  long t = 0;
  if (n) do {
    memcpy(was, c.baseAddr, size);
    for (int u = H - 1, y = 0; y < H; u = y++) for (int d = (y + 1) % H, l = W - 1, x = 0; x < W; l = x++) {
      int r = x < W - 1 ? x + 1 : 0, k = P(l,u) + P(x,u) + P(r,u) + P(l,y) + P(r,y) + P(l,d) + P(x,d) + P(r,d);
      if (P(x, y) ? deathRules >> k & 1 : birth >> k & 1) c.baseAddr[y * c.rowBytes + x / 8] ^= 128 >> x % 8;
    }
  } while (++t < n && memcmp(was, c.baseAddr, size));
  free(was);
  return t;
}
