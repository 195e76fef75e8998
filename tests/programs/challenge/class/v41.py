def PropagateLife(cells, n, birth, death):
    w, h, rb, mem = cells.bounds.right, cells.bounds.bottom, cells.rowBytes, cells.baseAddr
    count = 0
    while count < n:
        count += 1
        grid = [[mem[r * rb + c // 8] >> (7 - c % 8) & 1 for c in range(w)] for r in range(h)]
        same = True
        for r in range(h):
            for c in range(w):
                k = sum(sum(line[max(c - 1, 0):c + 2]) for line in grid[max(r - 1, 0):r + 2]) - grid[r][c]
                if (death if grid[r][c] else birth) >> k & 1 != grid[r][c]:
                    mem[r * rb + c // 8] ^= 1 << (7 - c % 8)
                    same = False
        if same:
            break
    return count
