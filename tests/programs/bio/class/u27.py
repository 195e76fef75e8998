import os
def line():
    s=b""
    while not s.endswith(b"\n"): s+=os.read(0,1) or b"-1\n"
    return s.decode().strip()
s0="0"*33+"".join("000"+line().replace("0","O").replace(".","0")+"000" for i in range(5))+"0"*33
N=[[j for j in range(121) if j!=i and abs(i//11-j//11)<2 and abs(i%11-j%11)<2] for i in range(121)]
def table(g):
    s=s0
    for _ in range(g):
        s="".join({2:s[i],3:"O"}.get([s[j] for j in N[i]].count("O"),"0") for i in range(121))
    t=f"## gen {g}\n|"+"|".join("ABCDEFGHIJK")+"|\n"+"|-"*11+"|\n"
    for y in range(0,121,11): t+="|"+"|".join(s[y:y+11])+"|\n"
    os.write(1,t.encode())
g=0;table(0)
while (c:=line())!="-1":
    if c[1:].isdigit() and c[0] in "#+":
        g=int(c[1:])+(0,g)[c[0]=="+"];table(g)
os._exit(0)
