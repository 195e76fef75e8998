from collections import Counter
D=[(i,j) for i in(-1,0,1) for j in(-1,0,1) if i or j]
def rd():
    L=[input() for _ in range(5)]
    return {(r+3,c+3) for r in range(5) for c in range(5) if L[r][c]=='0'}
def step(b):
    n=Counter((r+i,c+j) for r,c in b for i,j in D if 0<=r+i<11 and 0<=c+j<11)
    return {p for p in n if n[p]==3 or n[p]==2 and p in b}
def run(b,n):
    for _ in range(n): b=step(b)
    return b
def rows(b): return [''.join('0' if (r,c) in b else '.' for c in range(11)) for r in range(11)]
def show(b): print("\n".join(rows(b)))
def show(b):
    R=rows(b)
    for r in R: print(*[int(x=='0') for x in r],'=',r.count('0'))
    print(*[sum(r[c]=='0' for r in R) for c in range(11)])
start=cur=rd(); show(cur)
while True:
    c=input("#n, +n or -1... ").strip()
    if c=='-1': break
    if c[1:].isdigit() and c[0] in '#+':
        cur=run(start if c[0]=='#' else cur,int(c[1:])); show(cur)
