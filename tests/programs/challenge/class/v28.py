def successor(rows, birth, death):
    for a, b, c in zip(rows[-1:] + rows, rows, rows[1:] + rows[:1]):
        a, m, c = (s[-1] + s + s[0] for s in (a, b, c))
        yield "".join("01"[int(v) ^ (death if v == "1" else birth) >> (a[i:i+3] + m[i] + m[i+2] + c[i:i+3]).count("1") & 1]
                      for i, v in enumerate(b))

def propagate_life(cells, total, birth, death):
    rb = cells.rowBytes
    rows = ["".join(f"{v:08b}" for v in cells.baseAddr[y*rb:y*rb+rb])[:cells.bounds.right] for y in range(cells.bounds.bottom)]
    made = 0
    while made < total:
        old, rows = rows, list(successor(rows, birth, death))
        made += 1
        if rows is old:
            break
    for y, s in enumerate(rows):
        cells.baseAddr[y*rb:y*rb+rb] = int(s.ljust(rb * 8, "0"), 2).to_bytes(rb, "big")
    return made
