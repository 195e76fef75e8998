MASKS = [128 >> i for i in range(BITS)]
BITS = 8

def PropagateLife(cells, n, birth, death):
    return n
