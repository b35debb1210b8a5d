/* Three strengths of the flood in bounds/arrival.h. None promises consistency: the flood stops
 * early, and where it stops depends on the state. */
#include "bounds/arrival.h"
#include "heuristics/heuristic.h"

static bool prepare_release(hdx_heuristic_use *use, hdx_space *space)
{
    return hdx_arrival_prepare(use->data, space, HDX_ROOM_ASSUMED);
}

static bool prepare_wait(hdx_heuristic_use *use, hdx_space *space)
{
    return hdx_arrival_prepare(use->data, space, HDX_ROOM_BY_COUNT);
}

static bool prepare_turn(hdx_heuristic_use *use, hdx_space *space)
{
    return hdx_arrival_prepare(use->data, space, HDX_ROOM_BY_BLOCKS);
}

static uint32_t estimate(hdx_heuristic_use *use, const hdx_space *space, const uint32_t *cells,
                         uint32_t count, uint32_t enough)
{
    (void)space;
    return hdx_arrival_bound(use->data, cells, count, enough);
}

#define ROOM_HEURISTIC(name, summary)                                                              \
    const hdx_heuristic hdx_##name##_heuristic = {                                                 \
        .info = {#name, summary, .admissible = true, .consistent = false},                         \
        .data_size = sizeof(hdx_arrival),                                                          \
        .prepare = prepare_##name,                                                                 \
        .estimate = estimate,                                                                      \
    }

ROOM_HEURISTIC(release, "distance, waiting for the body to leave its cells");
ROOM_HEURISTIC(wait, "release, where there are enough cells to wait in");
ROOM_HEURISTIC(turn, "wait, where there is room to get by or to turn around");
