b=[["."]*11 for i in range(11)]
for i in range(5):
    b[i+3][3:8]=list(input())
gens=[b]
def show(n):
    while len(gens)<=n:
        o=gens[-1]
        new=[]
        for y in range(11):
            new.append([])
            for x in range(11):
                c=sum(r[max(x-1,0):x+2].count("0") for r in o[max(y-1,0):y+2])
                new[y].append("0" if c==3 or (c==4 and o[y][x]=="0") else ".")
        gens.append(new)
    print("0"*17)
    for r in gens[n]:
        print("0  "+"".join(r)+"  0")
    print("0"*17)
g=0
show(0)
while True:
    s=input()
    if s=="-1": break
    if s[1:].isdigit() and s[0] in "#+":
        g=int(s[1:])+(g if s[0]=="+" else 0)
        show(g)
