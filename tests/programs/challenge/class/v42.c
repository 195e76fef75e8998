#include "life.h"
long PropogateLife(BitMap cells, long numGenerations, short birthRules, short deathRules)
{
    return numGenerations > 0; /* to do */
}
