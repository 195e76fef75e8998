print(open("title.txt").read())
B=[[0]*13 for i in range(13)]
for i in range(5): B[i+4][4:9]=[int(c=="0") for c in input()]
def show(n):
    b=B
    for k in range(n):
        b=[[int(0<y<12 and 0<x<12 and sum(sum(r[x-1:x+2]) for r in b[y-1:y+2]) in (3,3+b[y][x])) for x in range(13)] for y in range(13)]
    for y in range(1,12):
        s=[".0"[v] for v in b[y][1:12]]
        print(*s[:4],"|",*s[4:7],"|",*s[7:])
        if y in(4,7): print("--------+-------+--------")
n=0;show(0)
while (s:=input())!="-1":
    if s[1:].isdigit() and s[0] in "#+":
        n=n*(s[0]!="#")+int(s[1:]);show(n)
