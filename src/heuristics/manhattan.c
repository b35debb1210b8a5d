/* A move changes one coordinate by one. */
#include "heuristics/heuristic.h"

static uint32_t estimate(hdx_heuristic_use *use, const hdx_space *space, const uint32_t *cells,
                         uint32_t count, uint32_t enough)
{
    (void)use, (void)count, (void)enough;
    return hdx_cell_distance(hdx_space_cell(space, cells[0]), space->puzzle->exit);
}

const hdx_heuristic hdx_manhattan_heuristic = {
    .info = {"manhattan", "Rows plus columns from the head to the exit", .admissible = true,
             .consistent = true},
    .estimate = estimate,
};
