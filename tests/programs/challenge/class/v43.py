def propagate_life(grid, generations):
    for _ in range(generations):
        grid = [row[:] for row in grid]
    return generations
