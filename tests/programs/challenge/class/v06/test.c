#include <stdio.h>
#include "include/flips.h"
long PropagateLife(BitMap, long, short, short);
void main(void) {
    char bits[10] = {0, 0, 0x70};
    BitMap m = {bits, 2, {0, 0, 5, 5}};
    printf("%ld\n", PropagateLife(m, 4, 8, 0x1F3));
    getchar();
}
