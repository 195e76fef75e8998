class Board:
    def __init__(self, cells):
        self.w, self.h, self.buf = cells.bounds.right, cells.bounds.bottom, cells.baseAddr
        self.stride = (self.w + 7) // 8

    def __getitem__(self, p):
        x, y = p[0] % self.w, p[1] % self.h
        return self.buf[y * self.stride + x // 8] >> (7 - x % 8) & 1

    def tick(self, rules):
        g = [[self[x, y] for x in range(-1, self.w + 1)] for y in range(-1, self.h + 1)]
        hits = [(x, y) for y in range(self.h) for x in range(self.w)
                if rules[g[y + 1][x + 1]] >> sum(g[y][x:x + 3] + g[y + 1][x:x + 3:2] + g[y + 2][x:x + 3]) & 1]
        for x, y in hits:
            self.buf[y * self.stride + x // 8] ^= 128 >> x % 8
        return hits


def PropagateLife(cells, n, *rules):
    board = Board(cells)
    return next((g for g in range(1, n + 1) if not board.tick(rules)), n)
