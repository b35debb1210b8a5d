/* Whether a solver's time changed between two benchmarks. The instances are fixed here, and not a
 * sample, so only the noise from round to round is uncertain: one instance can decide. */
#ifndef BENCH_STATS_TIME_CHANGE_H
#define BENCH_STATS_TIME_CHANGE_H

#include "bench/stats/comparison.h"

/* Ratios are new over old, on the instances that it finished both times; NAN without any. */
typedef struct {
    /* The least and the most total of a new round, over that of the median old round. */
    double total_low, total_high;
    /* The typical ratios of single rounds: three quarters are at least `typical_low`, and three
     * quarters at most `typical_high`. */
    double typical_low, typical_high;
    /* The newer's instance whose time grew by the most seconds, and its share of the total's
     * growth.
     */
    size_t instance;
    double old_seconds, new_seconds, share;
} time_change;

bool time_change_measure(time_change *change, const pairing_side *now, const pairing_side *before,
                         size_t count, hdx_error *error);
/* `c` is the tested comparison of the same two sides. */
verdict time_change_verdict(const time_change *change, const comparison *c, double threshold);

#endif
