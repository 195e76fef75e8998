def fate(alive, n, birth, death, memo={}):
    if not memo:
        for k in range(9):
            memo[0, k], memo[1, k] = birth >> k & 1, 1 - (death >> k & 1)
    return memo[alive, n]

def PropagateLife(cells, numGenerations, birthRules, deathRules):
    w, h = cells.bounds.right, cells.bounds.bottom
    for generation in range(numGenerations):
        old = bytes(cells.baseAddr)
        flat = [old[i // w * cells.rowBytes + i % w // 8] >> 7 - i % w % 8 & 1 for i in range(w * h)]
        tall = [flat[i - w] + v + flat[(i + w) % (w * h)] for i, v in enumerate(flat)]
        for i, v in enumerate(flat):
            y, x = divmod(i, w)
            if fate(v, tall[i - x + (x - 1) % w] + tall[i] + tall[i - x + (x + 1) % w] - v, birthRules, deathRules) != v:
                cells.baseAddr[y * cells.rowBytes + x // 8] ^= 128 >> x % 8
        if old == cells.baseAddr:
            return generation + 1
    return numGenerations
