#include <QuickDraw.h>
#include <Memory.h>
typedef unsigned short Word;
#define TST(row, x) (((row)[(x) >> 4] & (0x8000 >> ((x) & 15))) != 0)
pascal long PropagateLife(BitMap cells, long numGenerations, short birthRules, short deathRules)
{
	long words = cells.rowBytes / 2, ht = cells.bounds.bottom, wd = cells.bounds.right, gen = 0, h, v, l, r, n;
	Word *src = (Word *)NewPtr(2 * words * ht), *a, *b, *c;
	Boolean active = true;
	for (; active && gen < numGenerations; gen++) {
		BlockMoveData(cells.baseAddr, (Ptr)src, 2 * words * ht);
		active = false;
		for (v = 0; v < ht; v++) {
			a = src + words * ((v + ht - 1) % ht); b = src + words * v; c = src + words * ((v + 1) % ht);
			for (h = 0, l = wd - 1; h < wd; l = h++) {
				r = h + 1 < wd ? h + 1 : 0;
				n = TST(a,l) + TST(a,h) + TST(a,r) + TST(b,l) + TST(b,r) + TST(c,l) + TST(c,h) + TST(c,r);
				if ((TST(b,h) ? deathRules : birthRules) & (1 << n)) {
					((Word *)cells.baseAddr)[words * v + (h >> 4)] ^= 0x8000 >> (h & 15);
					active = true;
				}
			}
		}
	}
	DisposePtr((Ptr)src);
	return gen;
}
