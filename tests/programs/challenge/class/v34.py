class Run:
    history = []

    def __init__(self, cells):
        self.cells = cells

    def advance(self, b, d):
        c = self.cells
        w, h = c.bounds.right, c.bounds.bottom
        g = [[c.baseAddr[y * c.rowBytes + (x >> 3)] >> (~x & 7) & 1 for x in range(w)] for y in range(h)]
        self.history.append(bytes(c.baseAddr))
        for y, row in enumerate(g):
            up, down = g[y - 1], g[y + 1 - h]
            for x in range(w):
                e = x + 1 - w
                n = up[x - 1] + up[x] + up[e] + row[x - 1] + row[e] + down[x - 1] + down[x] + down[e]
                c.baseAddr[y * c.rowBytes + (x >> 3)] ^= ((d if row[x] else b) >> n & 1) << (~x & 7)
        return c.baseAddr != self.history[-1]


def propagate_life(cells, n, b, d):
    run = Run(cells)
    for i in range(n):
        if not run.advance(b, d):
            return i + 1
    return n
