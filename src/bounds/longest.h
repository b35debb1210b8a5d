/* Finds a long enough layout where the exact frontier DP is too wide, or shows that there is none.
 * The beam search and the cycle cover's cuts take turns. */
#ifndef HDX_BOUNDS_LONGEST_H
#define HDX_BOUNDS_LONGEST_H

#include "bounds/beam.h"
#include "bounds/cuts.h"

typedef enum {
    HDX_LAYOUT_UNKNOWN,
    HDX_LAYOUT_NONE,
    HDX_LAYOUT_FOUND, /* in the beam; it may be longer than it need be */
} hdx_layout_verdict;

typedef struct {
    hdx_cycle_cover cover;
    hdx_cuts cuts;
    hdx_cycle_cover guide; /* the beam's, which has no cuts */
    hdx_beam beam;
    bool expects_none; /* the cuts answered last, and a puzzle's questions are much alike */
} hdx_longest;

/* It gives up after about so much work. */
hdx_layout_verdict hdx_longest_search(hdx_longest *self, const hdx_subgraph *graph, int64_t work,
                                      uint64_t seed);

#endif
