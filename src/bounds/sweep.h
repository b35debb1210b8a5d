/* Decides exactly which long cycles, or long paths between two cells, a set of cells has.
 *
 * It is a dynamic program across the set's width (see profile.h), kept as a diagram whose routes
 * are the layouts. Its cost is exponential in the width, so it gives up on wide sets. */
#ifndef HDX_BOUNDS_SWEEP_H
#define HDX_BOUNDS_SWEEP_H

#include "bounds/profile.h"
#include "bounds/walk.h"

typedef struct {
    const uint32_t *cells; /* connected, and each once */
    uint32_t count;
    uint32_t from; /* the path's ends, both among the cells; 0 for a cycle */
    uint32_t to;
    uint32_t least; /* moves; shorter layouts are left out. It has the parity that any must have. */
} hdx_sweep_question;

/* One for each profile before each cell. */
typedef struct {
    uint32_t next[2];
    /* Bit k: the layout can be completed while skipping k more cells of the scarce colour. */
    uint64_t skips;
} hdx_sweep_node;

typedef struct {
    hdx_sweep_cell place;
    uint32_t first_node;
} hdx_sweep_layer;

typedef struct {
    const hdx_space *space;
    int64_t nodes_left; /* for this puzzle */
    hdx_sweep_question question;
    bool transposed;
    uint32_t spare[2]; /* cells of each colour that a layout of `least` moves skips */
    uint32_t scarce;
    hdx_sweep_layer *layers; /* one for each cell, and one more to end the last */
    hdx_sweep_node *nodes;
    hdx_buffer layer_buffer;
    hdx_buffer node_buffer;
    hdx_buffer profile_buffers[2];
    hdx_buffer table_buffer;
    hdx_buffer link_buffer;
} hdx_sweep;

void hdx_sweep_start(hdx_sweep *sweep, const hdx_space *space);
/* False where the set is too wide or too roomy, or the run has stopped: nothing is then known. */
bool hdx_sweep_build(hdx_sweep *sweep, hdx_sweep_question question);
/* The fewest moves, from `least` on, of a layout that uses the cell `through`, or of any if that is
 * 0. HDX_INFINITE where there is none. */
uint32_t hdx_sweep_shortest(hdx_sweep *sweep, uint32_t through);
/* Appends such a layout to a walk that ends at its `from`, or at `through` for a cycle. It follows
 * a call of hdx_sweep_shortest that found one. */
bool hdx_sweep_lay(hdx_sweep *sweep, uint32_t through, hdx_walk *walk);

/* What sweep_build.c and sweep_query.c share. */
enum {
    HDX_SWEEP_DEAD,     /* two nodes that stand for the ends of routes */
    HDX_SWEEP_COMPLETE, /* every cell after this is skipped */
    HDX_SWEEP_ROOT,
};
/* Set in next[0] where that choice skips the cell. */
#define HDX_SWEEP_SKIPS (UINT32_C(1) << 31)

#endif
