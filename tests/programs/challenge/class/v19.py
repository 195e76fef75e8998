from itertools import product
STEPS = [d for d in product((-1, 0, 1), (-1, 0, 1)) if d != [0, 0]]

def PropagateLife(cells, gens, birthRules, deathRules):
    W, H = cells.bounds.right, cells.bounds.bottom
    where = {(x, y): (y * cells.rowBytes + x // 8, 0x80 >> x % 8) for x in range(W) for y in range(H)}
    ran = 0
    while ran < gens:
        on = {p: bool(cells.baseAddr[i] & m) for p, (i, m) in where.items()}
        todo = [where[x, y] for (x, y), v in on.items()
                if (birthRules, deathRules)[v] & 1 << sum(on[(x + a) % W, (y + b) % H] for a, b in STEPS)]
        for i, m in todo:
            cells.baseAddr[i] ^= m
        ran += 1
        if not todo:
            break
    return ran
