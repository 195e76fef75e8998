#include <stdint.h>
#include <stdlib.h>
#include "life.h"
#define G(x, y) (g[(y) * k + (x) / 32] >> (x) % 32 & 1)
long PropagateLife(BitMap m, long n, short b, short d) {
    int w = m.bounds.right, h = m.bounds.bottom, k = (w + 31) / 32, diff = 1;
    uint32_t last = (1u << w % 32) - 1;
    long t;
    for (t = 0; t < n && diff; t++) {
        uint32_t *g = calloc(k * h, 4);
        for (int y = 0; y < h; y++) {
            for (int x = 0; x < w; x++) g[y * k + x / 32] |= (uint32_t)(m.baseAddr[y * m.rowBytes + x / 8] >> (7 - x % 8) & 1) << x % 32;
            g[y * k + k - 1] &= last;
        }
        diff = 0;
        for (int y = 0, u = h - 1; y < h; u = y++) for (int x = 0, l = w - 1, v = (y + 1) % h; x < w; l = x++) {
            int r = x + 1 < w ? x + 1 : 0, s = G(l,u) + G(x,u) + G(r,u) + G(l,y) + G(r,y) + G(l,v) + G(x,v) + G(r,v);
            if ((G(x, y) ? d : b) >> s & 1) m.baseAddr[y * m.rowBytes + x / 8] ^= 128 >> x % 8, diff = 1;
        }
        free(g);
    }
    return t;
}
