/* A* with this is a search by depth alone. */
#include "heuristics/heuristic.h"

static uint32_t estimate(hdx_heuristic_use *use, const hdx_space *space, const uint32_t *cells,
                         uint32_t count, uint32_t enough)
{
    (void)use, (void)space, (void)cells, (void)count, (void)enough;
    return 0;
}

const hdx_heuristic hdx_zero_heuristic = {
    .info = {"zero", "No estimate: the blind baseline", .admissible = true, .consistent = true},
    .estimate = estimate,
};
