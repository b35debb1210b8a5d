/* One step of a frontier DP across a grid, cell by cell, that lays out a single cycle or path.
 *
 * The frontier state says which strands cross the line between the cells done and the cells to
 * come: two bits for each column, and two for the edge into the present cell from its left. Strands
 * cannot cross, so the two ends of each pair up like brackets. A strand that starts at an end of
 * the path crosses only once. */
#ifndef HDX_BOUNDS_FRONTIER_STATE_H
#define HDX_BOUNDS_FRONTIER_STATE_H

#include "bounds/subgraph.h"
#include "bounds/walk.h"

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 hdx_frontier;
#else
typedef uint64_t hdx_frontier;
#endif

enum {
    HDX_FRONTIER_MOST_COLUMNS = 4 * sizeof(hdx_frontier) - 1,
    HDX_FRONTIER_ORIENTATIONS = 8,
};

/* Neither is a real frontier state, which has at most two strands from the ends. */
#define HDX_FRONTIER_DEAD (~(hdx_frontier)0)
#define HDX_FRONTIER_COMPLETE (HDX_FRONTIER_DEAD - 1)

typedef struct {
    /* Where this cell is the last link between two parts of the cells to come: the low bit of each
     * strand that leads into the lower part. Else 0. */
    hdx_frontier pocket;
    bool pocket_has_one_end;
    uint32_t cell;
    uint32_t vertex;
    uint32_t part; /* for finding pockets, by union-find: a place that is joined to this one */
    int32_t row;
    uint8_t col;
    uint8_t down; /* the directions on the board in which `row` and `col` grow */
    uint8_t right;
    bool starts_row;
    bool has_below; /* whether those neighbours are in the frontier DP */
    bool has_right;
    bool is_end; /* of the path */
} hdx_frontier_cell;

typedef struct {
    hdx_frontier next[2];
    bool may_skip; /* next[0] leaves the cell unused */
    bool closes;   /* the cell finishes the path or a cycle, which leaves the strands in `rest` */
    hdx_frontier rest;
} hdx_frontier_choices;

/* Puts the graph's cells in the order of their steps. Orientation 0 has the shortest rows. False
 * where the rows are too long. */
bool hdx_frontier_order(const hdx_subgraph *graph, uint32_t orientation, hdx_frontier_cell *places);
hdx_frontier_choices hdx_frontier_step(hdx_frontier frontier, const hdx_frontier_cell *cell,
                                       bool is_cycle);
/* The moves of a layout, from the vertex `first`: its `from`, or any on a cycle. `edges` has a mask
 * of directions for each vertex. `cells`, unless it is NULL, gets where each move leads. */
uint32_t hdx_frontier_follow(const hdx_subgraph *graph, const uint8_t *edges, uint32_t first,
                             uint32_t *cells);
/* Appends such a layout to a walk that ends at its first cell. */
bool hdx_frontier_lay(const hdx_subgraph *graph, const uint8_t *edges, hdx_walk *walk);

static inline uint32_t hdx_frontier_hash(hdx_frontier frontier, uint32_t bits)
{
    const uint64_t factor = UINT64_C(0x9E3779B97F4A7C15);
    const uint64_t folded = (uint64_t)frontier + (uint64_t)(frontier >> 32 >> 32) * factor;
    return (uint32_t)((folded ^ folded >> 32) * factor >> (64 - bits));
}

/* The directions in which strands leave a cell for later ones, given the state after it. */
static inline uint32_t hdx_frontier_leaving(hdx_frontier after, const hdx_frontier_cell *cell)
{
    const uint32_t strands =
        after == HDX_FRONTIER_COMPLETE ? 0 : (uint32_t)(after >> 2 * cell->col) & 15;
    return (uint32_t)((strands & 3) != 0) << cell->down | (uint32_t)(strands > 3) << cell->right;
}

/* Those in which they come to it from earlier ones, given the state before it. */
static inline uint32_t hdx_frontier_entering(hdx_frontier before, const hdx_frontier_cell *cell)
{
    const uint32_t strands = (before << 2 * cell->starts_row >> 2 * cell->col) & 15;
    return (uint32_t)((strands & 3) != 0) << (cell->right ^ 1) | (uint32_t)(strands > 3)
                                                                     << (cell->down ^ 1);
}

#endif
