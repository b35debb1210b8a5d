/* How good the solutions of inexact solvers are, and how soon they came. */
#ifndef BENCH_STATS_QUALITY_H
#define BENCH_STATS_QUALITY_H

#include "bench/stats/measurement.h"

/* The fewest moves that anyone showed, or claimed without being refuted; or HDX_INFINITE. */
double best_known(const experiment *e, size_t instance);
/* Of the solution that a run ended with, or NO_SOLUTION. */
double cost_of_run(const run_result *run);
/* The competition score: one less the primal gap, which for positive costs is the best over this
 * one. It is 0 for NO_SOLUTION. */
double solution_quality(const problem *p, double best, double cost);
/* The mean of that over the rounds, and 0 where the solver was at fault. NAN where no solution is
 * known, or the solver has not run. */
double trial_quality(const experiment *e, size_t instance, size_t solver);

/* Means, each NAN where it covers no instance. */
typedef struct {
    size_t instances; /* that have a trial_quality() */
    double score;
    size_t bounded; /* instances that it found a solution of, and that have a proven lower bound */
    double gap;     /* of its solutions above that bound: 0.1 is 10% */
    /* Over the instances on which it reported improvements: their number, and when the first and
     * the last came, in seconds. */
    double improvements, first_seconds, last_seconds;
} quality_summary;

quality_summary quality_of(const measurements *m, size_t solver, instance_subset chosen);
/* The mean score of what it had found by each of `count` times. NAN for a solver run in batches. */
void quality_by_time(const measurements *m, size_t solver, const double *seconds, double *scores,
                     size_t count);

static inline bool solver_is_inexact(const solver_record *solver)
{
    return solver->promise > HDX_PROMISE_EXACT;
}

#endif
