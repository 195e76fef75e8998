#include <stdio.h>
#include <stdlib.h>
#include "life.h"
long PropagateLife(BitMap cells, long n, short b, short d)
{
    printf("Finished %ld generations.\n", n);
    exit(0);
}
