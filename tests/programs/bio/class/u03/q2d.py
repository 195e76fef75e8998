from life import run
if __name__=="__main__":
    full={(y,x) for y in range(3,8) for x in range(3,8)}
    print(sum(not run(full,5,[b],[i for i in range(9) if s>>i&1]) for b in range(9) for s in range(512)))
