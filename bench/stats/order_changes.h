/* Where the order of two solvers is shown to change, for summary.c. */
#ifndef BENCH_STATS_ORDER_CHANGES_H
#define BENCH_STATS_ORDER_CHANGES_H

#include "bench/stats/summary.h"

/* Fills in `s->changes`, once all of its groups are ranked. */
bool find_order_changes(summary *s, const ranking_rules *rules, hdx_error *error);

#endif
