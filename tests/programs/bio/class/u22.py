W=[list("#"*13)]+[list("#"+"."*11+"#") for i in range(11)]+[list("#"*13)]
live=[]
for r in range(5):
    t=input()
    for c in range(5):
        if t[c]=="0": live.append((r+4,c+4))
def display(gen):
    L=set(live)
    for i in range(gen):
        near=[(r+a,c+b) for r,c in L for a in(-1,0,1) for b in(-1,0,1) if a or b]
        L={p for p in set(near) if W[p[0]][p[1]]=="." and (near.count(p)==3 or near.count(p)==2 and p in L)}
    for r in range(13):
        print("".join("#" if (r,c) in L else W[r][c] for c in range(13)))
gen=0
display(0)
while True:
    t=input("#n, +n or -1: ")
    if t=="-1": break
    if t[1:].isnumeric() and t[0]=="#": gen=int(t[1:])
    elif t[1:].isnumeric() and t[0]=="+": gen+=int(t[1:])
    else: print("Invalid, here it is again")
    display(gen)
