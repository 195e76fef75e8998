from itertools import product
class Board:
    def __init__(self,on): self.on=on
    def lives(self,y,x):
        n=len(self.on&set(product((y-1,y,y+1),(x-1,x,x+1)))-{(y,x)})
        return n==3 or n==2 and (y,x) in self.on
    def after(self,n):
        for _ in range(n):
            self=Board({p for p in product(range(11),repeat=2) if self.lives(*p)})
        return self
    def __str__(self):
        return "\n".join("".join("*" if (y,x) in self.on else "_" for x in range(11)) for y in range(11))
