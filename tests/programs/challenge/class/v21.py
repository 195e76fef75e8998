import collections

def propagate_life(cells, count, birth, death):
    w, h, data = cells.bounds.right, cells.bounds.bottom, cells.baseAddr
    alive = {complex(x, y) for y in range(h) for x in range(w) if data[y * cells.rowBytes + x // 8] & 128 >> x % 8}
    used = 0
    for used in range(1, count + 1):
        tally = collections.defaultdict(int)
        for z in alive:
            for d in (1, -1, 1j, -1j, 1+1j, 1-1j, -1+1j, -1-1j):
                tally[complex((z + d).real % w, (z + d).imag % h)] += 1
        new = {z for z, k in tally.items() if z not in alive and birth >> k & 1} | {z for z in alive if not death >> tally[z] & 1}
        if new == alive:
            break
        alive = new
    data[:] = bytes(len(data))
    for z in alive:
        data[int(z.imag) * cells.rowBytes + int(z.real) // 8] |= 128 >> int(z.real) % 8
    return used
