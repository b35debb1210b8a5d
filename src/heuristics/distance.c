/* The exact answer for a snake of length 1, which can make every move that a longer one can. */
#include "heuristics/heuristic.h"

static bool prepare(hdx_heuristic_use *use, hdx_space *space)
{
    (void)use;
    return hdx_space_measure(space);
}

static uint32_t estimate(hdx_heuristic_use *use, const hdx_space *space, const uint32_t *cells,
                         uint32_t count, uint32_t enough)
{
    (void)use, (void)count, (void)enough;
    return space->distance[cells[0]];
}

const hdx_heuristic hdx_distance_heuristic = {
    .info = {"distance", "Shortest way among the stones, ignoring the body", .admissible = true,
             .consistent = true},
    .prepare = prepare,
    .estimate = estimate,
};
