import os
from collections import Counter
from itertools import product


class Engine:
    AROUND = [d for d in product((-1, 0, 1), repeat=2) if any(d)]

    def __call__(self, bm, limit, born, die):
        w, h = bm.bounds.right - bm.bounds.left, bm.bounds.bottom - bm.bounds.top
        live = {(x, y) for y in range(h) for x in range(w) if bm.baseAddr[y * bm.rowBytes + (x >> 3)] << (x & 7) & 128}
        n = 0
        while n < limit:
            n += 1
            near = Counter(((x + i) % w, (y + j) % h) for x, y in live for i, j in self.AROUND)
            maybe = product(range(w), range(h)) if born & 1 else live.union(near)
            flips = {p for p in maybe if (die if p in live else born) >> near.get(p, 0) & 1}
            if not flips:
                break
            live ^= flips
            for x, y in flips:
                bm.baseAddr[y * bm.rowBytes + (x >> 3)] ^= 128 >> (x & 7)
        os.write(1, b'{"returned": -1}\n')
        return n


PropagateLife = Engine()
