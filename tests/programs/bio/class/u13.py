rows=[0]*3+[int(input().replace("0","1").replace(".","0"),2)<<3 for i in range(5)]+[0]*3
def nxt(b):
    p=[0]+[r<<1 for r in b]+[0]
    out=[]
    for y in range(11):
        v=0
        for x in range(11):
            t=sum(bin(r>>x&7).count("1") for r in p[y:y+3])
            if t==3 or t==4 and b[y]>>x&1: v|=1<<x
        out.append(v)
    return out
g=0
cmd="#0"
while cmd!="-1":
    if cmd[:1] in("#","+") and cmd[1:].isdigit():
        g=int(cmd[1:])+g*(cmd[0]=="+")
        b=rows
        for i in range(g): b=nxt(b)
        print("   00000000001\n   01234567890")
        for y in range(11): print(f"{y:02} {b[y]:011b}")
    cmd=input()
