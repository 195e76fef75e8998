#ifndef FLIPS_H
#define FLIPS_H
#include "life.h"
typedef struct { unsigned char *mask; long used; } Flips;
int add_row(Flips *f, const BitMap *m, int y, int birth, int death);
#endif
