import time
def tick(b):
    p=["."*13]+["."+r+"." for r in b]+["."*13]
    def f(y,x):
        n=(p[y][x:x+3]+p[y+1][x]+p[y+1][x+2]+p[y+2][x:x+3]).count("0")
        return "0" if n==3 else b[y][x] if n==2 else "."
    return ["".join(f(y,x) for x in range(11)) for y in range(11)]
def draw(b):
    print("\033[H\033[J",end="")
    for r in b: print(*r,r.count("0"))
    time.sleep(0.005)
first=["."*11]*3+[input().center(11,".") for i in range(5)]+["."*11]*3
b=first
draw(b)
while 1:
    c=input("next...")
    if c=="-1": quit()
    if not c[1:].isdigit() or c[0] not in "#+": continue
    if c[0]=="#": b=first
    draw(b)
    for i in range(int(c[1:])):
        b=tick(b)
        draw(b)
