#include <stdlib.h>
#include "../include/flips.h"
long PropagateLife(BitMap cells, long n, short birth, short death) {
    long g = 0;
    for (int any = 1; any && g < n; g++) {
        Flips f = {0};
        any = 0;
        for (int y = 0; y < cells.bounds.bottom; y++) any |= add_row(&f, &cells, y, birth, death);
        while (f.used--) cells.baseAddr[f.used] ^= f.mask[f.used];
        free(f.mask);
    }
    return g;
}
