"""Mutant Life with each row held as one integer, so that a whole row is counted at once."""


def propagate_life(cells, generations, births, deaths):
    width, height, stride = cells.bounds.right, cells.bounds.bottom, cells.rowBytes
    spare = 8 * stride - width
    places = [slice(y * stride, (y + 1) * stride) for y in range(height)]
    rows = [int.from_bytes(cells.baseAddr[place], "big") >> spare for place in places]

    done = 0
    while done < generations:
        before, rows = rows, step(rows, width, births, deaths)
        done += 1
        if rows == before:
            break

    for place, row in zip(places, rows):
        cells.baseAddr[place] = (row << spare).to_bytes(stride, "big")
    return done


def step(rows, width, births, deaths):
    full = (1 << width) - 1
    sides = [(row >> 1 | (row & 1) << (width - 1), row << 1 & full | row >> (width - 1)) for row in rows]
    following = []
    for y, row in enumerate(rows):
        below = (y + 1) % len(rows)
        exactly = [full]  # exactly[n] marks the cells with n live neighbours so far
        for live in (rows[y - 1], *sides[y - 1], *sides[y], rows[below], *sides[below]):
            exactly = [same & ~live | fewer & live for same, fewer in zip([*exactly, 0], [0, *exactly])]
        changes = 0
        for n, marked in enumerate(exactly):
            if births >> n & 1:
                changes |= marked & ~row
            if deaths >> n & 1:
                changes |= marked & row
        following.append(row ^ changes)
    return following
