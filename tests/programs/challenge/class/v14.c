#include <Types.h>
#include <Memory.h>
#define true 1
#define false 0
struct BitMap { Ptr baseAddr; short rowBytes; Rect bounds; };
typedef struct BitMap BitMap;
int y1;
int index(char *row, int x) { return row[x >> 3] >> (7 - (x & 7)) & 1; }
Boolean step(BitMap *m, short b, short d)
{
    char first[0x4000], above[0x4000], here[0x4000], *below, *row;
    int x, y, l, r, rb = m->rowBytes, w = m->bounds.right;
    Boolean any = false;
    y1 = m->bounds.bottom - 1;
    BlockMove(m->baseAddr, first, rb);
    BlockMove(m->baseAddr + y1 * rb, above, rb);
    for (y = 0; y <= y1; y++) {
        row = m->baseAddr + y * rb;
        below = y == y1 ? first : row + rb;
        BlockMove(row, here, rb);
        for (l = w - 1, x = 0; x < w; l = x++) {
            r = x + 1 == w ? 0 : x + 1;
            if ((index(here, x) ? d : b) >> (index(above, l) + index(above, x) + index(above, r) + index(here, l)
                + index(here, r) + index(below, l) + index(below, x) + index(below, r)) & 1)
                row[x >> 3] ^= 128 >> (x & 7), any = true;
        }
        BlockMove(here, above, rb);
    }
    return any;
}
pascal long PropagateLife(BitMap cells, long n, short b, short d)
{
    long g = 0;
    while (g < n) { g++; if (!step(&cells, b, d)) break; }
    return g;
}
