def propagate_life(c, n, birth, death):
    w, h, rb = c.bounds.right, c.bounds.bottom, c.rowBytes
    for g in range(n):
        rows = [[0] * w] + [[c.baseAddr[y * rb + x // 8] >> 7 - x % 8 & 1 for x in range(w)] for y in range(h)] + [[0] * w]
        quiet = True
        for y in range(h):
            col = [sum(t) for t in zip(*rows[y:y + 3])]
            for x, me in enumerate(rows[y + 1]):
                if (death if me else birth) >> (col[x - 1] + col[x] + col[(x + 1) % w] - me) & 1:
                    c.baseAddr[y * rb + x // 8] ^= 128 >> x % 8
                    quiet = False
        if quiet:
            return g + 1
    return n
