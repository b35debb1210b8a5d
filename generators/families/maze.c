#include "generators/family.h"
#include "generators/lattice.h"

enum {
    LOOPS,
};

static bool draw(puzzle_draft *draft, const uint32_t *values, hdx_error *error)
{
    return lattice_draw(draft, 1, values[LOOPS], error);
}

const puzzle_family maze_family = {
    .name = "maze",
    .summary = "Corridors one cell wide, where only a loop lets the snake turn",
    .version = 1,
    .parameters = {[LOOPS] = {"loops",
                              "share of a perfect maze's walls that are opened",
                              "0.1",
                              RANGE_THOUSANDTHS,
                              {0, 1000}}},
    .draw = draw,
};
