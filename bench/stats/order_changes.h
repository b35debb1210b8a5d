/* Where a solver that is behind another over all the instances is shown to beat it. */
#ifndef BENCH_STATS_ORDER_CHANGES_H
#define BENCH_STATS_ORDER_CHANGES_H

#include "bench/stats/summary.h"

typedef struct {
    size_t winner, loser;
    /* The place is a group, or else the instances that both finished within `seconds`. */
    const breakdown *by;
    const group_summary *group;
    double seconds;
    size_t instances;
    double weight; /* how much a reader of the overall ranking would miss */
} order_change;

typedef struct {
    order_change *items; /* malloc'ed; the weightiest first */
    size_t count;
    size_t capacity;
} order_changes;

/* Free the items even after a failure. */
bool find_order_changes(order_changes *found, const summary *s, hdx_error *error);

#endif
