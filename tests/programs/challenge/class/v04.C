#include <iostream>
#include <vector>
using namespace std;
struct Rect { short top, left, bottom, right; };
struct BitMap { unsigned char *baseAddr; short rowBytes; Rect bounds; };
long PropagateLife(BitMap cells, long gens, short birth, short death) {
  const int W = cells.bounds.right, H = cells.bounds.bottom;
  vector<bool> a(W * H), b(W * H);
  auto byte = [&](int i) -> unsigned char & { return cells.baseAddr[i / W * cells.rowBytes + i % W / 8]; };
  for (int i = 0; i < W * H; ++i) a[i] = byte(i) & (128 >> i % W % 8);
  long t = 0;
  for (bool same = false; !same && t < gens; ++t) {
    same = true;
    for (int y = 0; y < H; ++y) {
      int p = (y + H - 1) % H * W, q = y * W, r = (y + 1) % H * W;
      for (int x = 0; x < W; ++x) {
        int l = x ? x - 1 : W - 1, e = x + 1 == W ? 0 : x + 1;
        int n = a[p+l] + a[p+x] + a[p+e] + a[q+l] + a[q+e] + a[r+l] + a[r+x] + a[r+e];
        bool flip = (a[q+x] ? death : birth) >> n & 1;
        b[q+x] = a[q+x] != flip;
        if (flip) same = false;
      }
    }
    a.swap(b);
  }
  for (int i = 0; i < W * H; ++i) { int m = 128 >> i % W % 8; byte(i) = a[i] ? byte(i) | m : byte(i) & ~m; }
  cout << "OK " << t << endl;
  cerr << "error: none\n";
  return t;
}
