#include <algorithm>
#include <string>
#include "life.h"
static std::string next(const std::string &s, int w, int h, int rb, int b, int d) {
    std::string t = s;
    auto f = [&](int x, int y) { return s[y * rb + (x >> 3)] >> (7 - (x & 7)) & 1; };
    for (int y = 0; y < h; y++) {
        int up = (y + h - 1) % h, dn = (y + 1) % h;
        for (int x = 0; x < w; x++) {
            int k = -f(x, y);
            for (int i : {x ? x - 1 : w - 1, x, x + 1 < w ? x + 1 : 0}) k += f(i, up) + f(i, y) + f(i, dn);
            t[y * rb + x / 8] ^= ((f(x, y) ? d : b) >> k & 1) << (7 - x % 8);
        }
    }
    return t;
}
long PropagateLife(BitMap m, long n, short b, short d) {
    std::string s(m.baseAddr, m.baseAddr + m.rowBytes * m.bounds.bottom);
    long g;
    for (g = 0; g <= n; g++) {
        std::string t = next(s, m.bounds.right, m.bounds.bottom, m.rowBytes, b, d);
        if (t == s) break;
        s.swap(t);
    }
    std::copy(s.begin(), s.end(), m.baseAddr);
    return std::min(g + 1, n);
}
