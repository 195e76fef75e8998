# -*- coding: latin-1 -*-
# by Zoë
import logging,sys
logging.basicConfig(stream=sys.stdout,level=20,format="%(asctime)s %(levelname)s %(message)s")
d={}
for y in range(5):
    for x,c in enumerate(input()): d[x+3,y+3]=c=="0"
def go(n):
    e=d
    for i in range(n):
        f={}
        for x in range(11):
            for y in range(11):
                t=sum(e.get((x+k%3-1,y+k//3-1),0) for k in range(9) if k!=4)
                f[x,y]=t==3 or t==2 and e.get((x,y),0)
        e=f
    for y in range(11): logging.info(" ".join(":)" if e.get((x,y)) else ":(" for x in range(11)))
n=0;go(0)
while True:
    c=input()
    if c=="-1": raise SystemExit(1)
    try:
        assert c[1:].isdigit()
        n={"#":0,"+":n}[c[0]]+int(c[1:])
    except Exception: logging.exception("bad command")
    else: go(n)
