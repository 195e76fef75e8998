# Mutant Life


def PropagateLife(cells, numGenerations, birthRules, deathRules):
    everywhere = [(x, y) for y in range(cells.bounds.bottom) for x in range(cells.bounds.right)]
    live = {(x, y) for x, y in everywhere if cells.baseAddr[y * cells.rowBytes + x // 8] & (128 >> x % 8)}

    count = 0
    for count in range(1, numGenerations + 1):
        near = {}
        for x, y in live:
            for dx, dy in (-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1):
                near[x + dx, y + dy] = near.get((x + dx, y + dy), 0) + 1
        born = {cell for cell in everywhere if cell not in live and birthRules & (1 << near.get(cell, 0))}
        dead = {cell for cell in live if deathRules & (1 << near.get(cell, 0))}
        if not born and not dead:
            break
        live = (live | born) - dead

    for i in range(len(cells.baseAddr)):
        cells.baseAddr[i] = 0
    for x, y in live:
        cells.baseAddr[y * cells.rowBytes + x // 8] |= 128 >> x % 8
    return count
