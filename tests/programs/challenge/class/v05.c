#define _POSIX_C_SOURCE 200112L
#include <stdlib.h>
#include <string.h>
typedef enum { false, true } Boolean;
#define nil 0L
typedef char *Ptr;
typedef struct { short top, left, bottom, right; } Rect;
typedef struct { Ptr baseAddr; short rowBytes; Rect bounds; } BitMap;
static unsigned char fate[512][1024]; /* a cache line apart, and then some */
static unsigned column(const unsigned char *g, long w, long h, long x, long y)
{ return g[(y + h - 1) % h * w + x] << 2 | g[y * w + x] << 1 | g[(y + 1) % h * w + x]; }
long PropagateLife(BitMap c, long n, short birth, short death)
{
    long w = c.bounds.right, h = c.bounds.bottom, x, y, g = 0;
    void *mem = nil; unsigned char *grid; Boolean busy = true; unsigned k;
    for (k = 0; k < 512; k++) {
        int s = 0, j;
        for (j = 0; j < 9; j++) if (j != 4) s += k >> j & 1;
        fate[k][0] = k & 16 ? !(death >> s & 1) : birth >> s & 1;
    }
    if (posix_memalign(&mem, 64, w * h)) return 0;
    grid = mem;
    for (; busy && g < n; g++) {
        for (y = 0; y < h; y++) for (x = 0; x < w; x++) grid[y * w + x] = c.baseAddr[y * c.rowBytes + x / 8] >> (7 - x % 8) & 1;
        memset(c.baseAddr, 0xFF, h * c.rowBytes);
        busy = false;
        for (y = 0; y < h; y++) {
            k = column(grid, w, h, w - 1, y) << 3 | column(grid, w, h, 0, y);
            for (x = 0; x < w; x++) {
                k = (k << 3 | column(grid, w, h, x + 1 < w ? x + 1 : 0, y)) & 511;
                if (!fate[k][0]) c.baseAddr[y * c.rowBytes + x / 8] &= ~(128 >> x % 8);
                if (fate[k][0] != grid[y * w + x]) busy = true;
            }
        }
    }
    free(mem);
    return g;
}
