import sys,threading,queue
q=queue.Queue()
def reader():
    for l in sys.stdin:
        q.put(l.strip())
        if l.strip()=="-1": return
    q.put("-1")
threading.Thread(target=reader).start()
S={complex(x+3,y+3) for y in range(5) for x,c in enumerate(q.get()) if c=="0"}
ALL=[complex(x,y) for x in range(11) for y in range(11)]
def show(n):
    s=S
    for i in range(n):
        s={p for p in ALL if sum(p+d in s for d in(1,-1,1j,-1j,1+1j,1-1j,-1+1j,-1-1j)) in ((2,3) if p in s else (3,))}
    for y in range(11):
        print("+---"*11+"+")
        print("| "+" | ".join("-+"[complex(x,y) in s] for x in range(11))+" |")
    print("+---"*11+"+")
n=0
show(n)
while (c:=q.get())!="-1":
    if c[1:].isdigit():
        if c[0]=="#": n=int(c[1:]);show(n)
        elif c[0]=="+": n+=int(c);show(n)
