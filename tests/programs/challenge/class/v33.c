#include <Types.h>
#include <QuickDraw.h>
#include <Memory.h>
static short Sum3(Ptr row, long x, long w)
{
	long l = x ? x - 1 : w - 1, r = x < w - 1 ? x + 1 : 0;
	return (row[l >> 3] >> (7 - (l & 7)) & 1) + (row[x >> 3] >> (7 - (x & 7)) & 1) + (row[r >> 3] >> (7 - (r & 7)) & 1);
}
pascal long PropagateLife(BitMap cells, long numGenerations, short birthRules, short deathRules)
{
	long rb = cells.rowBytes, w = cells.bounds.right, h = cells.bounds.bottom, g, x, y, changes;
	Ptr p = NewPtr(rb * (h + 2));
	for (g = 1; g <= numGenerations; g++) {
		BlockMove(cells.baseAddr, p + rb, rb * h); BlockMove(p + rb * h, p, rb); BlockMove(p + rb, p + rb * (h + 1), rb);
		for (changes = y = 0; y < h; y++) for (x = 0; x < w; x++) {
			Ptr q = p + y * rb;
			short me = q[rb + (x >> 3)] >> (7 - (x & 7)) & 1;
			if ((me ? deathRules : birthRules) >> (Sum3(q, x, w) + Sum3(q + rb, x, w) + Sum3(q + 2 * rb, x, w) - me) & 1)
				cells.baseAddr[y * rb + (x >> 3)] ^= 128 >> (x & 7), changes++;
		}
		if (changes == 0) return g;
	}
	DisposePtr(p);
	return numGenerations;
}
