#include <algorithm>
#include <cstdlib>
#include <QuickDraw.h>
extern "C" int advance(const unsigned char *, unsigned char *, int, int, int, unsigned);
extern "C" long PropagateLife(BitMap c, long n, short b, short d) {
    size_t len = size_t(c.rowBytes) * c.bounds.bottom;
    auto *bits = (unsigned char *)c.baseAddr, *copy = (unsigned char *)aligned_alloc(32, (len + 31) / 32 * 32);
    long g = 0;
    for (int more = 1; more && g < n; ++g) {
        std::copy_n(bits, len, copy);
        more = advance(copy, bits, c.bounds.right, c.bounds.bottom, c.rowBytes, (b & 511) | (d & 511) << 16);
    }
    free(copy);
    return g;
}
