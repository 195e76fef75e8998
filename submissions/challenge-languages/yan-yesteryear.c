/* Mutant Life, as it would have been written for the Mac. */

#include <Types.h>
#include <QuickDraw.h>
#include <Memory.h>

#define CELL(row, h) (((row)[(h) >> 3] >> (7 - ((h) & 7))) & 1)
#define COLUMN(h) (CELL(above, h) + CELL(here, h) + CELL(below, h))

pascal long PropagateLife(BitMap cells, long numGenerations, short birthRules, short deathRules)
{
	short	width = cells.bounds.right, height = cells.bounds.bottom, h, v;
	Size	size = (Size)cells.rowBytes * height;
	Ptr		old = NewPtr(size);
	Boolean	changed = true;
	long	done;

	if (old == nil)
		return 0;
	for (done = 0; changed && done < numGenerations; done++) {
		BlockMoveData(cells.baseAddr, old, size);
		changed = false;
		for (v = 0; v < height; v++) {
			Byte	*above = (Byte *)old + (long)((v + height - 1) % height) * cells.rowBytes;
			Byte	*here = (Byte *)old + (long)v * cells.rowBytes;
			Byte	*below = (Byte *)old + (long)((v + 1) % height) * cells.rowBytes;
			short	left = COLUMN(width - 1), middle = COLUMN(0);

			for (h = 0; h < width; h++) {
				short	east = h + 1 < width ? h + 1 : 0;
				short	right = COLUMN(east), alive = CELL(here, h);

				if ((alive ? deathRules : birthRules) & (1 << (left + middle + right - alive))) {
					cells.baseAddr[(long)v * cells.rowBytes + (h >> 3)] ^= 0x80 >> (h & 7);
					changed = true;
				}
				left = middle;
				middle = right;
			}
		}
	}
	DisposePtr(old);
	return done;
}
