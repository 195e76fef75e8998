#include <cstdint>
#include <valarray>
#include "life.h"
long PropagateLife(BitMap c, long n, short b, short d) {
    const int w = c.bounds.right, h = c.bounds.bottom, rb = c.rowBytes;
    for (long g = 1; g <= n; ++g) {
        const std::valarray<unsigned char> old((unsigned char *)c.baseAddr, rb * h);
        auto at = [&](int x, int y) { return old[y * rb + (x >> 3)] >> (7 - (x & 7)) & 1; };
        bool idle = true;
        for (int y = 0; y < h; ++y) {
            std::uint8_t north = (y + h - 1) % h, south = (y + 1) % h;
            auto col = [&](int x) { return at(x, north) + at(x, y) + at(x, south); };
            for (int x = 0; x < w; ++x)
                if ((at(x, y) ? d : b) >> (col(x ? x - 1 : w - 1) + col(x) + col(x + 1 < w ? x + 1 : 0) - at(x, y)) & 1)
                    c.baseAddr[y * rb + x / 8] ^= 128 >> x % 8, idle = false;
        }
        if (idle) return g;
    }
    return n;
}
