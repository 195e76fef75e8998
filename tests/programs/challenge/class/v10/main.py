from types import SimpleNamespace as NS
import life

m = NS(baseAddr=bytearray(b"\0\0\0\0\x70\0\0\0\0\0"), rowBytes=2, bounds=NS(top=0, left=0, bottom=5, right=5))
print(life.propagate_life(m, int(input("Generations? ")), 8, 0x1F3))
