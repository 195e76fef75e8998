def PropagateLife(cells, n, b, d):
    w, h, k = cells.bounds.right, cells.bounds.bottom, cells.rowBytes
    rows = [int.from_bytes(cells.baseAddr[i * k:i * k + k], "little") % (1 << w) for i in range(h)]
    g, prev = 0, None
    while g < n and rows != prev:
        prev, g = rows, g + 1
        wide = [r >> w - 1 | r << 1 | (r & 1) << w + 1 for r in prev]
        rows = []
        for y in range(h):
            r = prev[y]
            for x in range(w):
                s = (wide[y - 1] >> x & 7).bit_count() + (wide[y] >> x & 5).bit_count() + (wide[(y + 1) % h] >> x & 7).bit_count()
                r ^= ((d if prev[y] >> x & 1 else b) >> s & 1) << x
            rows.append(r)
    cells.baseAddr[:] = b"".join(r.to_bytes(k, "little") for r in rows)
    return g
