def propagate_life(cells, n, birth, death):
    w, h, rb, buf = cells.bounds.right, cells.bounds.bottom, cells.rowBytes, cells.baseAddr
    g = [[buf[y*rb+x//8] >> (7-x%8) & 1 for x in range(w)] for y in range(h)]
    done = 0
    class World:
        def __init__(self, grid): self.grid = grid
    g = World(g).grid
    while done < n:
        new = [[g[y][x] ^ ((death if g[y][x] else birth) >> sum(g[(y+i)%h][(x+j)%w] for i in (-1,0,1) for j in (-1,0,1) if i or j) & 1) for x in range(w)] for y in range(h)]
        done += 1
        if new == g: break
        g = new
    for y in range(h):
        for x in range(w):
            buf[y*rb+x//8] = buf[y*rb+x//8] & ~(128>>x%8) | g[y][x] << (7-x%8)
    return done
