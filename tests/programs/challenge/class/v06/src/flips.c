#include <stdlib.h>
#include <string.h>
#include "../include/flips.h"
static int get(const BitMap *m, int x, int y) {
    if (x < 0) x = m->bounds.right - 1; else if (x == m->bounds.right) x = 0;
    if (y < 0) y = m->bounds.bottom - 1; else if (y == m->bounds.bottom) y = 0;
    return (m->baseAddr[y * m->rowBytes + (x >> 3)] & (128 >> (x & 7))) != 0;
}
int add_row(Flips *f, const BitMap *m, int y, int birth, int death) {
    int any = 0;
    f->mask = realloc(f->mask, f->used + m->rowBytes);
    memset(f->mask + f->used, 0, m->rowBytes);
    for (int x = 0; x < m->bounds.right; x++) {
        int me = get(m, x, y), n = -me;
        for (int j = -1; j < 2; j++) n += get(m, x - 1, y + j) + get(m, x, y + j) + get(m, x + 1, y + j);
        if ((me ? death : birth) & 1 << n) f->mask[f->used + x / 8] |= 128 >> x % 8, any = 1;
    }
    f->used += m->rowBytes;
    return any;
}
