// Mutant Life

#include <algorithm>

#include "life.h"

long PropagateLife(BitMap cells, long numGenerations, short birthRules, short deathRules)
{
    const int width = cells.bounds.right, height = cells.bounds.bottom;
    const int size = cells.rowBytes * height;
    unsigned char *old = new unsigned char[size];
    auto at = [&](int x, int y) { return old[y * cells.rowBytes + x / 8] >> (7 - x % 8) & 1; };

    for (long generation = 1; generation <= numGenerations; generation++) {
        std::copy_n(cells.baseAddr, size, old);
        bool changed = false;
        for (int y = 0; y < height; y++) {
            const int up = (y + height - 1) % height, down = (y + 1) % height;
            for (int x = 0; x < width; x++) {
                const int left = x ? x - 1 : width - 1, right = x + 1 < width ? x + 1 : 0;
                const int neighbours = at(left, up) + at(x, up) + at(right, up) + at(left, y) + at(right, y)
                                       + at(left, down) + at(x, down) + at(right, down);
                if ((at(x, y) ? deathRules : birthRules) >> neighbours & 1) {
                    cells.baseAddr[y * cells.rowBytes + x / 8] ^= 0x80 >> x % 8;
                    changed = true;
                }
            }
        }
        if (!changed)
            return generation;
    }
    delete[] old;
    return numGenerations;
}
