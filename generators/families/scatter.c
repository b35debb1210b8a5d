/* The snake is laid before the stones, so that any snake no larger than the board fits. */
#include "generators/family.h"
#include "generators/snake.h"

enum {
    STONES,
};

static bool draw(puzzle_draft *draft, const uint32_t *values, hdx_error *error)
{
    (void)error;
    snake_place_in_open(draft);
    draft_place_exit(draft);
    if (!draft->misfit)
        draft_scatter(draft, values[STONES]);
    return true;
}

const puzzle_family scatter_family = {
    .name = "scatter",
    .summary = "Stones scattered at random",
    .version = 1,
    .parameters = {[STONES] = {"stones",
                               "share of the cells that get a stone",
                               "0.2",
                               RANGE_THOUSANDTHS,
                               {0, 1000}}},
    .draw = draw,
};
