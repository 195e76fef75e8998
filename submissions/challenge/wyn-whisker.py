# Runs Life on a bitmap and says how many generations it took


def PropagateLife(cells, numGenerations, birthRules, deathRules):
    w, h = cells.bounds.right, cells.bounds.bottom
    for generation in range(numGenerations):
        old = []
        for y in range(h):
            line = cells.baseAddr[y * cells.rowBytes : (y + 1) * cells.rowBytes]
            old.append([int(bit) for byte in line for bit in format(byte, "08b")][:w])

        changed = False
        for y in range(h):
            up, here, down = old[y - 1], old[y], old[(y + 1) % h]
            for x in range(w):
                e = (x + 1) % w
                n = up[x - 1] + up[x] + up[e] + here[x - 1] + here[e] + down[x - 1] + down[x] + down[e]
                if (deathRules if here[x] else birthRules) & (1 << n):
                    cells.baseAddr[y * cells.rowBytes + x // 8] ^= 128 >> x % 8
                    changed = True
        if not changed:
            return generation
    return numGenerations
