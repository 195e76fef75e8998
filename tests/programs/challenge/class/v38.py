def propagate_life(cells, steps, birth, death):
    w, h, rb = cells.bounds.right, cells.bounds.bottom, cells.rowBytes * 8
    near = {y * rb + x: {(y + j) % h * rb + (x + i) % w for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j}
            for y in range(h) for x in range(w)}
    on = {p for p in near if cells.baseAddr[p // 8] & 128 >> p % 8}
    for step in range(steps):
        turn = [p for p, ring in near.items() if (death if p in on else birth) >> len(ring & on) & 1]
        if not turn:
            return step + 1
        on.symmetric_difference_update(turn)
        for p in turn:
            cells.baseAddr[p // 8] ^= 128 >> p % 8
    return steps
