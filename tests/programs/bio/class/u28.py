def box(b):
    print(". "*15)
    print("."+" "*27+".")
    for r in b: print(".   "+" ".join(r)+"   .")
    print("."+" "*27+".")
    print(". "*15)
board=[["."]*11 for i in range(11)]
print("Welcome! This is the board:")
box(board)
for i in range(5): board[3+i][3:8]=input("Line %d (e.g. ..0..): "%(i+1))
def evolve(b):
    new=[r[:] for r in b]
    for y in range(11):
        for x in range(11):
            n=0
            for j in range(y-1,y+2):
                for i in range(x-1,x+2):
                    if j in range(11) and i in range(11) and (j!=y or i!=x) and b[j][i]=="0": n+=1
            if n==3: new[y][x]="0"
            elif n!=2: new[y][x]="."
    return new
cur=board
print()
box(cur)
while True:
    c=input()
    if c=="-1":
        print("You started with:");box(board);break
    if len(c)>1 and c[0] in "#+" and c[1:].isdigit():
        if c[0]=="#": cur=board
        for i in range(int(c[1:])): cur=evolve(cur)
        box(cur)
