def PropagateLife(cells, n, birth, death):
    w, h, rb = cells.bounds.right, cells.bounds.bottom, cells.rowBytes
    for _ in range(n):
        old = cells.baseAddr.copy()
        ring = [[old[y % h * rb + x % w // 8] >> 7 - x % w % 8 & 1 for x in range(-1, w + 1)] for y in range(-1, h + 1)]
        for y, (a, b, c) in enumerate(zip(ring, ring[1:], ring[2:])):
            for x in range(w):
                if (death if b[x + 1] else birth) >> sum(a[x:x + 3]) + b[x] + b[x + 2] + sum(c[x:x + 3]) & 1:
                    cells.baseAddr[y * rb + x // 8] ^= 128 >> x % 8
        if old == cells.baseAddr:
            break
