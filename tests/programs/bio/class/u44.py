start=[["."]*11 for i in range(11)]
for r in range(5):
    row=input()
    for c in range(5):
        start[r+3][c+3]=row[c]
def alive(b,r,c):
    if r<0 or c<0 or r>10 or c>10: return 0
    return b[r][c]=="0"
def step(b):
    new=[x[:] for x in b]
    for r in range(11):
        for c in range(11):
            n=sum(alive(b,r+i,c+j) for i in(-1,0,1) for j in(-1,0,1) if i or j)
            if n==3: new[r][c]="0"
            elif n!=2: new[r][c]="."
    return new
def show(b):
    for r in b: print("".join(r))
board=start
show(board)
while True:
    cmd=input("Command: ")
    if cmd=="-1": break
    if not cmd[1:].isdigit() or cmd[0] not in "#+":
        print("Invalid command. Goodbye")
        break
    if cmd[0]=="#": board=start
    for i in range(int(cmd[1:])): board=step(board)
    show(board)
