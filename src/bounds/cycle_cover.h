/* An upper bound on the cells of a path or a cycle: the Lagrangian dual of covering the most cells
 * with it and with any other disjoint cycles.
 *
 * Each edge has a price, which one of its ends receives and the other pays. Each cell then takes
 * what suits it best: nothing, or 1 and the prices of two of its edges; an end of the path takes
 * one edge. A real layout is one such choice, and in it the prices cancel, so it has no more cells
 * than the best choices are worth. That holds for any prices; better ones lower the bound. */
#ifndef HDX_BOUNDS_CYCLE_COVER_H
#define HDX_BOUNDS_CYCLE_COVER_H

#include "bounds/subgraph.h"

enum {
    HDX_COVER_UNIT = 1 << 16, /* what a cell is worth. Integers are the same on every machine. */
    HDX_COVER_STAGES = 10,
    HDX_COVER_ROUGH_STAGES = 5,
    HDX_COVER_ROUGH_SWEEPS = 32,
    HDX_COVER_SWEEP_WORK = 8, /* for each vertex */
};

typedef struct {
    uint32_t cell;
    int32_t edges[HDX_DIRECTIONS]; /* what it receives; the neighbour has the bonus less this */
} hdx_prices;

typedef struct {
    const hdx_subgraph *graph;
    hdx_prices *prices; /* by vertex */
    uint32_t count;     /* set it to 0 for each puzzle */
    int64_t slack;      /* the bound less the cells needed, in units: below 0, there is no layout */
    int64_t surcharge;  /* on the bound, which makes up for the bonuses of cuts; see cuts.h */
    uint32_t smoothing_bits;
    uint32_t turn;
    hdx_buffer buffers[2];
} hdx_cycle_cover;

/* Keeps the last graph's prices where the two overlap, which often answers a like question. No edge
 * has a bonus. */
bool hdx_cover_start(hdx_cycle_cover *cover, const hdx_subgraph *graph);
/* Makes `copy` the same as a cover, in memory of its own. */
bool hdx_cover_copy(hdx_cycle_cover *copy, const hdx_cycle_cover *cover);
/* Lowers the bound, as a rule. Take the stages in order: the early ones settle what is far apart,
 * and the late ones are precise. */
bool hdx_cover_improve(hdx_cycle_cover *cover, uint32_t stage, uint32_t sweeps);
/* Takes the early stages. Their smooth prices guide a search better than precise ones. */
bool hdx_cover_improve_roughly(hdx_cycle_cover *cover);
/* Adds to what a vertex receives for an edge, if it has that edge. */
void hdx_cover_add(hdx_cycle_cover *cover, uint32_t at, uint32_t direction, int32_t amount);
/* Adds to the sum of what an edge's two ends receive. */
void hdx_cover_add_bonus(hdx_cycle_cover *cover, uint32_t at, uint32_t direction, int32_t amount);
/* How much more an edge's two ends get with the edge than without it. The smoothed choices use none
 * of the edge where this is -2 << smoothing_bits, and all of it at 2 << smoothing_bits. */
int32_t hdx_cover_demand(const hdx_cycle_cover *cover, uint32_t at, uint32_t direction);
/* Reprices two edges of a vertex so that it does not mind which it gets, and its neighbours mind
 * instead. */
void hdx_cover_pass_back(hdx_cycle_cover *cover, uint32_t at, uint32_t first, uint32_t second);
/* Brings `slack` up to date after any of those. */
void hdx_cover_measure(hdx_cycle_cover *cover);
/* How much less than its best choice a vertex gets from the edges in a mask of directions. */
int32_t hdx_cover_reduced_cost(const hdx_cycle_cover *cover, uint32_t vertex, uint32_t edges);

#endif
