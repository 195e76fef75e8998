def propagate_life(cells, n, birth, death):
    w, h, rb = cells.bounds.right, cells.bounds.bottom, cells.rowBytes
    for g in range(1, n + 1):
        src, dst = cells.baseAddr, bytearray(cells.baseAddr)
        get = lambda x, y: src[y % h * rb + x % w // 8] >> 7 - x % w % 8 & 1
        for y in range(h):
            cols = [get(x, y - 1) + get(x, y) + get(x, y + 1) for x in range(-1, w + 1)]
            for x in range(w):
                me = get(x, y)
                dst[y * rb + x // 8] ^= ((death if me else birth) >> sum(cols[x:x + 3]) - me & 1) << 7 - x % 8
        cells.baseAddr = dst
        if dst == src:
            return g
    return n
