/* Decides exactly which long cycles, or long paths between two cells, a set of cells has.
 *
 * It is a dynamic program across the set's width (see frontier_state.h), kept as a diagram whose
 * routes are the layouts. Its cost is exponential in the width, so it gives up on wide sets. */
#ifndef HDX_BOUNDS_FRONTIER_DP_H
#define HDX_BOUNDS_FRONTIER_DP_H

#include "bounds/frontier_state.h"

/* One for each frontier state before each cell. */
typedef struct {
    uint32_t next[2];
    /* Bit k: the layout can be completed while skipping k more cells of the scarce colour. */
    uint64_t skips;
} hdx_frontier_dp_node;

typedef struct {
    const hdx_subgraph *graph;
    uint32_t most_nodes;
    uint32_t spare[2]; /* cells of each colour that a layout of `least` moves skips */
    uint32_t scarce;
    hdx_frontier_cell *places;
    uint32_t *first_nodes; /* of each cell's layer, and one more to end the last */
    hdx_frontier_dp_node *nodes;
    hdx_buffer place_buffer;
    hdx_buffer layer_buffer;
    hdx_buffer node_buffer;
    hdx_buffer frontier_buffers[2];
    hdx_buffer table_buffer;
    hdx_buffer edge_buffer;
} hdx_frontier_dp;

/* False where a layer has more than `widest` states, it would take more than `work` or half of the
 * memory, the set is too roomy, or the run has stopped: nothing is then known. The question's
 * `through` is left to the calls below. */
bool hdx_frontier_dp_build(hdx_frontier_dp *dp, const hdx_subgraph *graph, uint32_t widest,
                           int64_t work);
/* The fewest moves, from `least` on, of a layout that uses the cell `through`, or of any if that is
 * 0. HDX_INFINITE where there is none. */
uint32_t hdx_frontier_dp_shortest(hdx_frontier_dp *dp, uint32_t through);
/* Appends such a layout to a walk that ends at its `from`, or at `through` for a cycle. It follows
 * a call of hdx_frontier_dp_shortest that found one. */
bool hdx_frontier_dp_lay(hdx_frontier_dp *dp, uint32_t through, hdx_walk *walk);

/* What dp_build.c and dp_query.c share. */
enum {
    HDX_FRONTIER_DP_DEAD,     /* two nodes that stand for the ends of routes */
    HDX_FRONTIER_DP_COMPLETE, /* every cell after this is skipped */
    HDX_FRONTIER_DP_ROOT,
};
/* Set in next[0] where that choice skips the cell. */
#define HDX_FRONTIER_DP_SKIPS (UINT32_C(1) << 31)

#endif
