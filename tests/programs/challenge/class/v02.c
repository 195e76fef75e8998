#include "life.h"
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
typedef struct Rect { short top, left, bottom, right; } Rect;
typedef struct BitMap {
    Ptr baseAddr;   /* the bits */
    short rowBytes;
    Rect bounds;
} BitMap;
#define BIT(p, x) (((p)[(x) >> 3] >> (~(x) & 7)) & 1)
long PropagateLife(BitMap m, long count, short b, short d)
{
    int w = m.bounds.right, h = m.bounds.bottom;
    size_t len = (size_t)m.rowBytes * h;
    unsigned char *s = mmap(0, len, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    long done = 0;
    while (done < count) {
        memcpy(s, m.baseAddr, len);
        for (int y = 0; y < h; y++) {
            unsigned char *u = s + (y ? y - 1 : h - 1) * m.rowBytes, *c = s + y * m.rowBytes, *v = s + (y + 1) % h * m.rowBytes;
            int l = BIT(u, w - 1) + BIT(c, w - 1) + BIT(v, w - 1), mid = BIT(u, 0) + BIT(c, 0) + BIT(v, 0);
            for (int x = 0; x < w; x++) {
                int e = x + 1 < w ? x + 1 : 0, r = BIT(u, e) + BIT(c, e) + BIT(v, e), me = BIT(c, x);
                if (((me ? d : b) >> (l + mid + r - me)) & 1) m.baseAddr[y * m.rowBytes + (x >> 3)] ^= 128 >> (x & 7);
                l = mid; mid = r;
            }
        }
        done++;
        if (!memcmp(s, m.baseAddr, len)) break;
    }
    munmap(s, len);
    printf("%ld generations... ", done);
    return done;
}
