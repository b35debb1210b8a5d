/* Cutting planes, which lower the cycle cover's bound. Each is about the edges that leave a set of
 * cells, and every real layout obeys it:
 *
 * - A subtour cut, for a set that cannot hold the whole layout and has no end of a path. The layout
 *   uses at least as many edges out of the set as it uses at one chosen cell of the set.
 * - A parity cut. The layout leaves the set an even number of times, or an odd number if the set
 *   has one end of a path. So it differs in some edge from any choice of the wrong parity.
 *
 * Either says that the layout meets at least so many terms, each of which is "uses this edge" or
 * "avoids this edge". With a weight of 0 or more, it is added to the bound as a Lagrangian term. */
#ifndef HDX_BOUNDS_CUTS_H
#define HDX_BOUNDS_CUTS_H

#include "bounds/cycle_cover.h"

typedef struct {
    uint32_t vertex; /* in the set */
    uint8_t direction;
    bool is_avoided;
} hdx_cut_term;

typedef struct {
    uint32_t vertex; /* a subtour cut's chosen cell; else any of the set, which is connected */
    bool is_subtour;
    uint32_t first_term, term_count;
    uint32_t least; /* terms that a layout meets */
    int32_t weight;
    uint32_t digest; /* of the terms, so that a cut is seldom added twice */
} hdx_cut;

typedef struct {
    hdx_cycle_cover *cover;
    hdx_cut *cuts;
    hdx_cut_term *terms;
    uint32_t count, term_count;
    int32_t total_weight;
    uint32_t calls;
    hdx_buffer cut_buffer, term_buffer;
    hdx_buffer set_buffer, edge_buffer; /* for the search for cuts */
} hdx_cuts;

enum {
    HDX_CUT_MOST_TERMS = 128,
    HDX_CUT_WHOLE_EDGE = 256, /* the unit in which the smoothed choices use an edge */
};

/* Starts with no cuts. By the next call, the cover is improved roughly and has no bonuses. */
void hdx_cuts_start(hdx_cuts *cuts, hdx_cycle_cover *cover);
/* Looks for more cuts, and makes some sweeps over the weights and the prices. Call after call, it
 * goes through the cover's later stages, and then through them again more slowly. */
bool hdx_cuts_improve(hdx_cuts *cuts);

/* What cuts.c and cut_search.c share. */

/* Adds the cuts that it finds the smoothed choices to break. */
bool hdx_cuts_search(hdx_cuts *cuts);
bool hdx_cuts_add(hdx_cuts *cuts, hdx_cut cut, const hdx_cut_term *terms);

#endif
