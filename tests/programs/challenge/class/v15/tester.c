#include <stdio.h>
#include <QuickDraw.h>
extern long PropagateLife(BitMap, long, short, short);
main() { static char b[8]; BitMap m = {b, 2, {0, 0, 4, 4}}; printf("%ld\n", PropagateLife(m, 9, 8, 0x1F3)); return 0; }
