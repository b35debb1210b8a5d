/* A race: settings meet the same samples, one after another, and the losers drop out. */
#ifndef BENCH_TUNE_RACE_H
#define BENCH_TUNE_RACE_H

#include "bench/tune/model.h"

typedef struct {
    const size_t *settings; /* the favourite first; one may be named twice */
    size_t count;
    double runs;  /* about so many may be made */
    double until; /* the share of the tuning's budget at which it must stop */
} race_plan;

/* The winner has the least total cost of those that are left and may win; or it is NO_SETTING. */
bool race_run(tuning *t, model *m, race_plan plan, size_t *winner, hdx_error *error);

/* A malloc'ed order of the samples that have been used. Those that showed a fault come first. The
 * rest are drawn by weight, so that few runs go to instances that hardly count in a mean. */
size_t *race_order(const tuning *t, const levels *fit, hdx_error *error);

#endif
