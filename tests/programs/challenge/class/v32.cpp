#include <vector>
#include "life.h"
using Grid = std::vector<std::vector<char>>;
extern "C" long PropagateLife(BitMap bm, long limit, short B, short D) {
    int cols = bm.bounds.right, rows = bm.bounds.bottom;
    Grid now(rows, std::vector<char>(cols)), then = now;
    for (int r = 0; r < rows; r++) for (int c = 0; c < cols; c++) now[r][c] = bm.baseAddr[r * bm.rowBytes + c / 8] >> (7 - c % 8) & 1;
    long age = 0;
    while (age < limit) {
        then.swap(now); age++;
        for (int r = 0; r < rows; r++) {
            auto &n = then[(r + rows - 1) % rows], &m = then[r], &s = then[(r + 1) % rows];
            for (int c = 0, w = cols - 1; c < cols; w = c++) {
                int e = c + 1 == cols ? 0 : c + 1, k = n[w] + n[c] + n[e] + m[w] + m[e] + s[w] + s[c] + s[e];
                now[r][c] = m[c] ? !(D >> k & 1) : B >> k & 1;
            }
        }
        if (now == then) break;
    }
    for (int r = 0; r < rows; r++) for (int c = 0; c < cols; c++) {
        auto &b = bm.baseAddr[r * bm.rowBytes + c / 8];
        b = (b & ~(128 >> c % 8)) | now[r][c] << (7 - c % 8);
    }
    return age;
}
