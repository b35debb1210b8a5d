/* What sets a puzzle apart, in the ways that make solvers go wrong. Each trait sorts puzzles into
 * niches, and a fault tends to show on most puzzles of a few niches, however rare those are. */
#ifndef BENCH_CHECK_TRAITS_H
#define BENCH_CHECK_TRAITS_H

#include "bench/check/flood.h"

typedef enum {
    TRAIT_SHAPE,    /* the board's sides and the head's place, against the largest */
    TRAIT_ANSWER,   /* how long it is */
    TRAIT_DETOUR,   /* how far the answer is above its lower bound, and below its upper one */
    TRAIT_MEMORY,   /* how much of the body a search must remember */
    TRAIT_CROSSING, /* how often the solution comes back to a cell, and how close behind the tail */
    TRAIT_EFFORT,   /* how many states A* expands */
    TRAIT_COUNT,
} trait;

enum {
    TRAIT_NICHES = 1024,
};

typedef struct {
    hdx_solver *solver;
    hdx_cell largest;
    flood field;
    struct forgetful_search *forgetful;
} trait_meter;

/* `largest` is the largest board to come. Call trait_meter_free() even after a failure. */
bool trait_meter_start(trait_meter *meter, hdx_cell largest, hdx_error *error);
/* `measured` is false where the puzzle is too hard to tell quickly. */
bool trait_meter_read(trait_meter *meter, const hdx_puzzle *puzzle, uint32_t niches[TRAIT_COUNT],
                      bool *measured, hdx_error *error);
void trait_meter_free(trait_meter *meter);

#endif
