from pprint import pprint
grid=[['dead']*11 for _ in range(11)]
for r in range(3,8):
    grid[r][3:8]=['alive' if c=='0' else 'dead' for c in input()]
def fate(g,r,c):
    n=[g[a][b] for a in (r-1,r,r+1) for b in (c-1,c,c+1) if 0<=a<11 and 0<=b<11 and (a,b)!=(r,c)].count('alive')
    return {2:g[r][c],3:'alive'}.get(n,'dead')
def after(n):
    g=grid
    for _ in range(n):
        g=[[fate(g,r,c) for c in range(11)] for r in range(11)]
    return g
now=0
pprint(grid)
for line in iter(input,'-1'):
    match list(line):
        case ['#',*d] if ''.join(d).isdigit(): now=int(line[1:])
        case ['+',*d] if ''.join(d).isdigit(): now+=int(line)
        case _: continue
    pprint(after(now))
