/* The best-first engine behind A* and its inexact relatives. */
#ifndef HDX_SEARCH_BEST_FIRST_H
#define HDX_SEARCH_BEST_FIRST_H

#include "heuristics/heuristic.h"
#include "search/focal_list.h"

/* Which open state goes next. g is its depth, h its estimate, and f their sum. */
typedef enum {
    HDX_ORDER_ASTAR,    /* the least f */
    HDX_ORDER_WEIGHTED, /* the least g + weight * h */
    HDX_ORDER_ANYTIME,  /* the same, going on after a solution with ever lower weights */
    HDX_ORDER_FOCAL,    /* the least h of those whose f is within `weight` times the least */
    HDX_ORDER_GREEDY,   /* the least h */
    HDX_ORDER_BEAM,     /* depth by depth, the `width` with the least h */
} hdx_order;

typedef struct {
    const hdx_space *space;
    hdx_heuristic_use *heuristic; /* prepared */
    hdx_order order;
    double weight; /* at least 1 */
    uint64_t width;
    hdx_ties ties;
    bool canonicalise;
    bool reopen; /* HDX_ORDER_ASTAR always does */
    /* If not 0, the search pauses after about so much work, or once the run has half of its memory.
     */
    int64_t turn;

    bool is_paused;
    int64_t turn_end;
    uint32_t layer;                          /* of A*: the f that it is expanding */
    uint64_t earlier_states;                 /* those that it expanded before that layer */
    uint64_t pruned_before, expanded_before; /* the run's counts when the search began */
    hdx_closed_list closed;
    hdx_open_list open; /* in any order, its least f is the lower bound */
    hdx_focal_list focal;
    bool shortcut_lost; /* by not reopening, so that the least f is a lower bound no more */
} hdx_best_first;

/* Searches between the run's bounds. The heuristic need only be admissible for A* and the anytime
 * search to end at the optimum, and for the weighted and focal ones to end within `weight` of it: a
 * state that is reached again in fewer moves is searched again. Without `reopen`, only the weighted
 * search keeps its promise, and only with a consistent heuristic. */
bool hdx_best_first_search(hdx_best_first *search);
/* Goes on after a pause, in which the run's bounds may have come nearer. It starts afresh where the
 * lower bound has passed it, or its order is not A*'s. */
bool hdx_best_first_resume(hdx_best_first *search);
/* For a run that needs no search: its counters are 0, not absent. */
void hdx_best_first_skip(hdx_run *run, hdx_order order);

#endif
