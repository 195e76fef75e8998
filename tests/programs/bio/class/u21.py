import asyncio,json
def step(b):
    def n(y,x): return sum(b[j][i]=="on" for j in b if abs(j-y)<2 for i in range(max(0,x-1),min(11,x+2)) if (j,i)!=(y,x))
    return {y:["on" if n(y,x)==3 or (n(y,x),b[y][x])==(2,"on") else "off" for x in range(11)] for y in b}
async def main():
    b={y:["off"]*11 for y in range(11)}
    for y in range(3,8):
        b[y][3:8]=["on" if c=="0" else "off" for c in await asyncio.to_thread(input)]
    past=[b];g=0;c="#0"
    while c!="-1":
        if c.startswith(("#","+")) and c[1:].isdigit():
            g=int(c[1:]) if c[0]=="#" else g+int(c)
            while len(past)<=g: past.append(step(past[-1]))
            print(json.dumps({"generation":g,"board":past[g]}))
        c=await asyncio.to_thread(input)
asyncio.run(main())
