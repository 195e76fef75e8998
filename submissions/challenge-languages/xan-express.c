/* Mutant Life, bit-sliced: a word holds 64 cells, and logic gates add up all their neighbours at once.
   The bitmap is only ever touched a byte at a time, so byte order does not matter. */

#include <stdint.h>
#include <stdlib.h>

#include "life.h"

typedef uint64_t Word; /* the top bit is the leftmost cell */

/* For each cell of a word, a number from 0 to 3. */
typedef struct {
    Word ones, twos;
} Sum;

typedef struct {
    int width, height, words; /* words in a row */
    int spare;                /* unused bits at the end of a row, always kept clear */
    /* By the total of a 3x3 block: its centre's next state if empty, and whether being alive reverses that. */
    Word if_empty[10], reversed[10];
} World;

static inline Sum add(Word a, Word b, Word c)
{
    Sum sum = {a ^ b ^ c, (a & b) | ((a ^ b) & c)};
    return sum;
}

static inline Word choose(Word bit, Word if_clear, Word if_set)
{
    return if_clear ^ ((if_clear ^ if_set) & bit);
}

/* Adds each cell of a row to the cells on its left and right. */
static void add_across(const World *world, const Word *row, Sum *sums)
{
    int last = world->words - 1;
    Word carry = row[last] >> world->spare << 63;

    for (int i = 0; i < last; i++) {
        sums[i] = add(carry | row[i] >> 1, row[i], row[i] << 1 | row[i + 1] >> 63);
        carry = row[i] << 63;
    }
    sums[last] = add(carry | row[last] >> 1, row[last], row[last] << 1 | row[0] >> 63 << world->spare);
}

/* The next state of cells whose block holds `total` live cells, or one more where `odd` is set. */
static inline Word outcome(const World *world, int total, Word odd, Word alive)
{
    return choose(odd, world->if_empty[total] ^ (world->reversed[total] & alive),
                  world->if_empty[total + 1] ^ (world->reversed[total + 1] & alive));
}

static inline Word next_state(const World *world, Sum above, Sum level, Sum below, Word alive)
{
    Sum low = add(above.ones, level.ones, below.ones);
    Sum high = add(above.twos, level.twos, below.twos);
    Word carry = low.twos & high.ones;
    Word one = low.ones, two = low.twos ^ high.ones, four = high.twos ^ carry, eight = high.twos & carry;

    Word from_0 = choose(two, outcome(world, 0, one, alive), outcome(world, 2, one, alive));
    Word from_4 = choose(two, outcome(world, 4, one, alive), outcome(world, 6, one, alive));
    return choose(eight, choose(four, from_0, from_4), outcome(world, 8, one, alive));
}

/* One generation, in place: a row is summed before it is overwritten. `sums` has room for four rows.
   Returns whether anything changed. */
static int step(const World *world, Word *restrict grid, Sum *restrict sums)
{
    int words = world->words;
    Sum *above = sums, *level = above + words, *below = level + words, *first = below + words;
    Word changed = 0;

    add_across(world, grid + (world->height - 1) * words, above);
    add_across(world, grid, level);
    add_across(world, grid, first);
    for (int y = 0; y < world->height; y++) {
        Word *row = grid + y * words;
        if (y + 1 < world->height)
            add_across(world, row + words, below);
        else
            below = first;
        for (int i = 0; i < words; i++) {
            Word next = next_state(world, above[i], level[i], below[i], row[i]);
            if (i == words - 1)
                next &= ~(Word)0 << world->spare;
            changed |= next ^ row[i];
            row[i] = next;
        }
        Sum *used = above;
        above = level;
        level = below;
        below = used;
    }
    return changed != 0;
}

static World describe(Rect bounds, unsigned births, unsigned deaths)
{
    World world;

    world.width = bounds.right;
    world.height = bounds.bottom;
    world.words = (world.width + 63) / 64;
    world.spare = world.words * 64 - world.width;
    for (int total = 0; total < 10; total++) {
        unsigned born = births >> total & 1;
        unsigned survives = ~deaths << 1 >> total & 1; /* a live cell is one of its own block */
        world.if_empty[total] = -(Word)born;
        world.reversed[total] = -(Word)(born ^ survives);
    }
    return world;
}

static void load(const World *world, BitMap cells, Word *grid)
{
    for (int y = 0; y < world->height; y++, grid += world->words) {
        const unsigned char *bytes = (unsigned char *)cells.baseAddr + y * cells.rowBytes;
        for (int i = 0; i * 8 < world->width; i++)
            grid[i / 8] |= (Word)bytes[i] << (56 - i % 8 * 8);
        grid[world->words - 1] &= ~(Word)0 << world->spare;
    }
}

static void store(const World *world, BitMap cells, const Word *grid)
{
    for (int y = 0; y < world->height; y++, grid += world->words) {
        unsigned char *bytes = (unsigned char *)cells.baseAddr + y * cells.rowBytes;
        for (int i = 0; i * 8 < world->width; i++)
            bytes[i] = (unsigned char)(grid[i / 8] >> (56 - i % 8 * 8));
    }
}

pascal long PropagateLife(BitMap cells, long numGenerations, short birthRules, short deathRules)
{
    World world = describe(cells.bounds, birthRules, deathRules);
    Word *grid = calloc((size_t)world.words * world.height, sizeof *grid);
    Sum *sums = malloc(4 * world.words * sizeof *sums);
    long done = 0;

    if (grid && sums) {
        load(&world, cells, grid);
        for (int changed = 1; changed && done < numGenerations; done++)
            changed = step(&world, grid, sums);
        store(&world, cells, grid);
    }
    free(grid);
    free(sums);
    return done;
}
