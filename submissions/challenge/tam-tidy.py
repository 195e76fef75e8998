"""Mutant Life, one cell at a time."""


def PropagateLife(cells, numGenerations, birthRules, deathRules):
    width, height = cells.bounds.right, cells.bounds.bottom
    data, stride = cells.baseAddr, cells.rowBytes
    world = [[data[y * stride + x // 8] >> (7 - x % 8) & 1 for x in range(width)] for y in range(height)]

    done = 0
    while done < numGenerations:
        before, world = world, step(world, birthRules, deathRules)
        done += 1
        if world == before:
            break

    data[:] = bytes(len(data))
    for y, row in enumerate(world):
        for x, alive in enumerate(row):
            data[y * stride + x // 8] |= alive << (7 - x % 8)
    return done


def step(world, births, deaths):
    following = []
    for y, row in enumerate(world):
        columns = [sum(three) for three in zip(world[y - 1], row, world[(y + 1) % len(world)])]
        new = []
        for x, alive in enumerate(row):
            neighbours = columns[x - 1] + columns[x] + columns[(x + 1) % len(row)] - alive
            new.append(alive ^ ((deaths if alive else births) >> neighbours & 1))
        following.append(new)
    return following
