import sys
sys.stdout.buffer.write(b"\xff\xfe")
def say(t):
    # stops the weird letters in notepad
    sys.stdout.buffer.write((t+"\r\n").encode("utf-16-le"))
    sys.stdout.flush()
from functools import lru_cache
inp=[sys.stdin.readline() for i in range(5)]
H=[{(y+3,x+3) for y in range(5) for x in range(5) if inp[y][x]=="0"}]
R=range(11)
def show(g):
    while len(H)<=g:
        s=H[-1]
        H.append({(y,x) for y in R for x in R if sum((y+a,x+b) in s for a in(-1,0,1) for b in(-1,0,1)) in (3,3+((y,x) in s))})
    say("Génération %d"%g)
    for y in R: say(" ".join("●" if (y,x) in H[g] else "○" for x in R))
g=0;show(0)
for l in sys.stdin:
    l=l.strip()
    if l=="-1": sys.exit("Au revoir")
    if l[1:].isdigit() and l[0] in "+#":
        g=int(l[1:])+(l[0]=="+")*g;show(g)
