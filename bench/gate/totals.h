/* The plain totals: sums of whole runs, with nothing taken off or clipped. They are blunt, but
 * look away from nothing, and so can veto a pass. */
#ifndef BENCH_GATE_TOTALS_H
#define BENCH_GATE_TOTALS_H

#include "bench/gate/side.h"
#include "bench/stats/paired.h"

typedef enum {
    BY_CPU,
    BY_ELAPSED, /* which also has the time asleep, but not the wait for a CPU */
    CLOCK_COUNT,
} gate_clock;

/* One run of each side, in seconds. */
typedef struct {
    double of[SIDE_COUNT][CLOCK_COUNT];
} pair_times;

/* Starts as {0}. */
typedef struct {
    size_t pairs;
    pair_times sums;
    double products[SIDE_COUNT][SIDE_COUNT][CLOCK_COUNT];
} plain_totals;

typedef enum {
    TOTALS_WITHIN,
    TOTALS_ABOVE, /* but a few slow runs may be the cause */
    TOTALS_SHOWN_ABOVE,
} totals_finding;

void totals_add_pair(plain_totals *totals, const pair_times *times);
/* Adds the mean of a part's pairs, each of which went `repeats` times round that part. */
void totals_add_mean(plain_totals *totals, const plain_totals *part, size_t repeats);

/* NEW over OLD, with an interval that allows for being looked at again and again. */
estimate totals_ratio(const plain_totals *totals, gate_clock clock);
/* OLD's total counts as at least `least_seconds`. */
totals_finding totals_decide(const plain_totals *totals, gate_clock clock, double threshold,
                             double least_seconds);

static inline double pair_ratio(const pair_times *times, gate_clock clock)
{
    return times->of[SIDE_NEW][clock] / times->of[SIDE_OLD][clock];
}

#endif
