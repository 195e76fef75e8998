from collections import Counter
def run(cells,n,birth=(3,),stay=(2,3)):
    for _ in range(n):
        k=Counter((y+a,x+b) for y,x in cells for a in(-1,0,1) for b in(-1,0,1) if a or b)
        cells={(y,x) for y in range(11) for x in range(11) if k[y,x] in (stay if (y,x) in cells else birth)}
    return cells
