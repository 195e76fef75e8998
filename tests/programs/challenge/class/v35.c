#include <stdlib.h>
#include "life.h"
unsigned char *snapshot;
static inline unsigned peek(long row, unsigned x) { return snapshot[row + x / 8] >> (7 - x % 8) & 1; }
long PropagateLife(BitMap c, long n, short b, short d) {
  long size = (long)c.rowBytes * c.bounds.bottom, g = 0;
  unsigned w = c.bounds.right;
  snapshot = malloc(size + 16);
  for (_Bool live = 1; live && g < n; ++g) {
    for (long i = 0; i <= size; ++i) snapshot[i] = c.baseAddr[i];
    live = 0;
    for (long r = 0; r < size; r += c.rowBytes) {
      long u = (r + size - c.rowBytes) % size, v = (r + c.rowBytes) % size;
      for (unsigned x = 0, l = w - 1; x < w; l = x++) {
        unsigned e = x + 1 < w ? x + 1 : 0;
        if ((peek(r,x) ? d : b) >> (peek(u,l) + peek(u,x) + peek(u,e) + peek(r,l) + peek(r,e) + peek(v,l) + peek(v,x) + peek(v,e)) & 1)
          c.baseAddr[r + x / 8] ^= 128 >> x % 8, live = 1;
      }
    }
  }
  free(snapshot);
  return g;
}
