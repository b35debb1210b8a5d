/* What each ranked solver costs on each instance that all of them have run. In this folder, solvers
 * and instances are numbered as in this table, where solver 0 is the best. */
#ifndef BENCH_PORTFOLIO_COST_TABLE_H
#define BENCH_PORTFOLIO_COST_TABLE_H

#include "bench/stats/summary.h"

typedef struct {
    size_t instance_count, solver_count;
    size_t *instances;                      /* each one's index in the experiment */
    size_t solvers[EXPERIMENT_MAX_SOLVERS]; /* likewise */
    double limit;                           /* in seconds, or INFINITY */
    double penalty;
    double *costs; /* by instance and solver, as PAR2 has them */
    /* The mean of a randomised solver's rounds does not say whether it would finish within a part
     * of the limit, so each instance has as many samples as there are such rounds; or else one. */
    size_t samples;
    double *times; /* by instance, sample and solver; INFINITY where it did not finish */
} cost_table;

/* The summary must rank a solver, by time. Free the table even after a failure. */
bool cost_table_fill(cost_table *t, const summary *s, hdx_error *error);
void cost_table_free(cost_table *t);

static inline const double *sample_times(const cost_table *t, size_t instance, size_t sample)
{
    return t->times + (instance * t->samples + sample) * t->solver_count;
}

/* Of a solver that starts after a delay, which counts against the limit. */
static inline double delayed_cost(const cost_table *t, size_t instance, size_t solver, double delay)
{
    double total = 0;
    for (size_t sample = 0; sample < t->samples; sample++) {
        const double end = delay + sample_times(t, instance, sample)[solver];
        total += end <= t->limit && end < INFINITY ? end : t->penalty;
    }
    return t->samples == 1 ? total : total / (double)t->samples;
}

#endif
