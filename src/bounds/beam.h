/* A local search for a long layout: a frontier DP that keeps only its most promising states.
 *
 * Under the prices of a cycle cover, a layout's cells are the bound less the reduced costs of its
 * choices, none of which is negative. So the states that have spent least are the most promising.
 * Cycles beside the layout itself, called subtours, are allowed at a penalty. Each pass keeps near
 * the last result, and tries to join its subtours to the rest. */
#ifndef HDX_BOUNDS_BEAM_H
#define HDX_BOUNDS_BEAM_H

#include "bounds/cycle_cover.h"
#include "bounds/frontier_state.h"

typedef struct {
    uint32_t orientation;
    uint32_t width;           /* states kept after each cell */
    uint32_t subtour_penalty; /* in cells */
} hdx_beam_plan;

typedef struct {
    bool has_result; /* the caller clears it for each graph */
    uint64_t random; /* the caller seeds it */
    uint32_t moves;  /* of the result's path or cycle, without its subtours */
    bool has_subtours;
    uint8_t *edges; /* the result, for hdx_frontier_lay */
    hdx_buffer edge_buffer;
    hdx_buffer tour_buffer;
    hdx_buffer place_buffer;
    hdx_buffer price_buffer;
    hdx_buffer state_buffers[2];
    hdx_buffer table_buffer;
    hdx_buffer trail_buffer;
} hdx_beam;

/* The cover has no bonuses. False once the run has stopped. */
bool hdx_beam_search(hdx_beam *beam, const hdx_cycle_cover *cover, hdx_beam_plan plan);

#endif
