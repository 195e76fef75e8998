#include <stdlib.h>
static int Look(BitMap *b, int x, int y)
{
    x += x < 0 ? b->bounds.right : x >= b->bounds.right ? -b->bounds.right : 0;
    y += y < 0 ? b->bounds.bottom : y >= b->bounds.bottom ? -b->bounds.bottom : 0;
    return 1 & b->baseAddr[y * b->rowBytes + (x >> 3)] >> (7 & ~x);
}
long PropagateLife(BitMap b, long n, short br, short dr)
{
    static const int dx[] = {-1,0,1,-1,1,-1,0,1}, dy[] = {-1,-1,-1,0,0,1,1,1};
    long gen, i, len = (long)b.rowBytes * b.bounds.bottom;
    int x, y, k, s, any;
    for (gen = 1; gen <= n; gen++) {
        char *delta = calloc(len, 1);
        for (y = 0; y < b.bounds.bottom; y++) for (x = 0; x < b.bounds.right; x++) {
            for (s = k = 0; k < 8; k++) s += Look(&b, x + dx[k], y + dy[k]);
            delta[y * b.rowBytes + x / 8] |= ((Look(&b, x, y) ? dr : br) >> s & 1) << (7 & ~x);
        }
        for (i = any = 0; i < len; i++) b.baseAddr[i] ^= delta[i], any |= delta[i];
        free(delta);
        if (!any) break;
    }
    return gen;
}
