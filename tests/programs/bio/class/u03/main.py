import re
from life import run
start={(y+3,x+3) for y in range(5) for x,c in enumerate(input(f"Row {y+1}/5: ")) if c=="0"}
def draw(n):
    cells=run(start,n)
    print(f"\n🌱 Generation {n} 🌱   🟩 = alive  ⬜ = dead")
    for y in range(11):
        print("".join("🟩" if (y,x) in cells else "⬜" for x in range(11)))
n=0
draw(n)
while (c:=input("👉 ").strip())!="-1":
    if re.fullmatch(r"[#+]\d+",c):
        n=int(c[1:]) if c[0]=="#" else n+int(c)
        draw(n)
print("bye 👋")
