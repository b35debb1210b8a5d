/* A short schedule: solvers that run one after another on an instance, each from scratch and for a
 * fixed time, until one finishes. Together they have the time limit. */
#ifndef BENCH_PORTFOLIO_SOLVER_SCHEDULE_H
#define BENCH_PORTFOLIO_SOLVER_SCHEDULE_H

#include "bench/portfolio/cost_table.h"

enum {
    MOST_STEPS = 4,
};

typedef struct {
    size_t solver;
    double seconds;
} schedule_step;

typedef struct {
    schedule_step steps[MOST_STEPS]; /* the last has the rest of the limit, which may be INFINITY */
    size_t count;
} solver_schedule;

/* From the chosen instances of the table, by local search. A step must save at least `least_gain`
 * seconds an instance. */
solver_schedule schedule_learn(const cost_table *t, instance_subset chosen, double least_gain);
double schedule_cost(const solver_schedule *plan, const cost_table *t, size_t instance);

#endif
