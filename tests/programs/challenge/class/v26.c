#include <stdlib.h>
#include <string.h>
#include "life.h"
static int bit(const unsigned char *p, int x) { return p[x >> 3] >> (7 - (x & 7)) & 1; }
long PropagateLife(BitMap m, long gens, short born, short dies)
{
    const int w = m.bounds.right, h = m.bounds.bottom, pitch = m.rowBytes + 1;
    unsigned char *t = malloc(pitch * h);
    long g, flips = 1;
    for (g = 0; g < gens && flips; g++) {
        for (int y = 0; y < h; y++) {
            unsigned char *p = t + y * pitch;
            memcpy(p, m.baseAddr + y * m.rowBytes, m.rowBytes);
            p[m.rowBytes] = 0;
            p[w >> 3] |= bit(p, 0) << (7 - (w & 7)); /* ghost column */
        }
        flips = 0;
        for (int y = 0; y < h; y++) {
            unsigned char *a = t + (y + h - 1) % h * pitch, *b = t + y * pitch, *c = t + (y + 1) % h * pitch;
            for (int x = 0, l = w - 1; x < w; l = x++) {
                int n = bit(a,l) + bit(a,x) + bit(a,x+1) + bit(b,l) + bit(b,x+1) + bit(c,l) + bit(c,x) + bit(c,x+1);
                if ((bit(b, x) ? dies : born) >> n & 1) m.baseAddr[y * m.rowBytes + x / 8] ^= 128 >> x % 8, flips++;
            }
        }
    }
    free(t);
    return g;
}
