#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <memory>
#include "life.h"
namespace {
struct alignas(64) Line { std::uint8_t b[64]; };
struct Settled { long after; };
template <class F> void each(int w, int h, F f) { for (int y = 0; y < h; y++) for (int x = 0; x < w; x++) f(x, y); }
}
extern "C" long PropagateLife(const BitMap cells, const long n, const short birth, const short death) try {
    const int w = cells.bounds.right, h = cells.bounds.bottom;
    auto store = std::make_unique<Line[]>(w * h / 64 + 1);
    auto *count = reinterpret_cast<std::uint8_t *>(store.get());
    auto on = [&](int x, int y) { return cells.baseAddr[y * cells.rowBytes + x / 8] & 128 >> x % 8; };
    for (long g = 1; g <= n; g++) {
        each(w, h, [&](int x, int y) {
            if (!on(x, y)) return;
            for (int j : {y ? y - 1 : h - 1, y, y + 1 < h ? y + 1 : 0})
                for (int i : {x ? x - 1 : w - 1, x, x + 1 < w ? x + 1 : 0}) count[j * w + i]++;
            count[y * w + x]--;
        });
        long flips = 0;
        each(w, h, [&](int x, int y) {
            if ((on(x, y) ? death : birth) >> count[y * w + x] & 1) cells.baseAddr[y * cells.rowBytes + x / 8] ^= 128 >> x % 8, flips++;
            count[y * w + x] = 0;
        });
        if (!flips) throw Settled{g};
    }
    return n;
} catch (const Settled &s) { return s.after; }
int main() { char b[4] = {}; BitMap m = {b, 2, {0, 0, 2, 2}}; std::printf("%ld\n", PropagateLife(m, 5, 8, 0x1F3)); }
