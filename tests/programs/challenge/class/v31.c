#include "life.h"
static char world[1 << 24];
long PropagateLife(BitMap cells, long todo, short birth, short death) {
    long W = cells.bounds.right, H = cells.bounds.bottom, S = W + 2, done = 0;
    while (done < todo) {
        int stable = 1;
        for (long y = 0; y < H + 2; y++) for (long x = 0, v = (y + H - 1) % H; x < S; x++) {
            long u = x == 0 ? W - 1 : x > W ? 0 : x - 1;
            world[y * S + x] = cells.baseAddr[v * cells.rowBytes + u / 8] >> (7 - u % 8) & 1;
        }
        for (long y = 0; y < H; y++) for (long x = 0; x < W; x++) {
            char *p = world + (y + 1) * S + x + 1;
            if ((*p ? death : birth) >> (p[-S-1] + p[-S] + p[-S+1] + p[-1] + p[1] + p[S-1] + p[S] + p[S+1]) & 1)
                cells.baseAddr[y * cells.rowBytes + x / 8] ^= 128 >> x % 8, stable = 0;
        }
        done++;
        if (stable) break;
    }
    return done;
}
