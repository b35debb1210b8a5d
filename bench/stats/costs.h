/* What solvers paid for instances by one metric, where not finishing is charged a penalty. */
#ifndef BENCH_STATS_COSTS_H
#define BENCH_STATS_COSTS_H

#include "bench/stats/measurement.h"

enum {
    FEWEST_UNITS = 6, /* that a test takes */
};

/* The units of a test are instances, or batches of them. Too few instances say nothing of others,
 * but their runs can still say which solver is better on those very instances. */
typedef struct {
    hdx_metric metric;
    double penalty;  /* more than any instance cost: twice the time limit, as in PAR2 */
    double smallest; /* the size of the cost that is nearest to 0 without being 0 */
    uint32_t rounds; /* where runs are the units, so many of each instance; otherwise 0 */
} cost_scale;

/* Whether they are, given several rounds. That takes a single instance, or too few for a test under
 * a problem where each run is a process of its own. */
bool runs_can_be_units(const experiment *e);
cost_scale cost_scale_of(const measurements *m, hdx_metric metric);

/* A logarithm that also takes 0 and negative costs, and keeps their order. */
double log_cost(const cost_scale *scale, double cost);

static inline size_t units_in(const cost_scale *scale, size_t instances)
{
    return scale->rounds > 0 ? instances * scale->rounds : instances;
}

/* What one solver paid for a subset of the instances, all of which it has run. */
typedef struct {
    size_t solver;
    size_t failures; /* instances */
    double total;    /* of the others */
    size_t span;     /* as batch_span() gives it, for a time */
    size_t count;    /* of instances, or of runs where those are the units */
    double *costs;   /* NAN where it did not finish */
    float *logs;     /* log_cost() of each cost or penalty */
} cost_column;

/* Free the column even after a failure. */
bool cost_column_fill(cost_column *column, const measurements *m, const cost_scale *scale,
                      size_t solver, instance_subset chosen, hdx_error *error);
void cost_column_free(cost_column *column);

/* Whether the item of a column is the last of its batch of `span` instances. */
static inline bool ends_unit(instance_subset chosen, size_t item, size_t span)
{
    return span == 1 || item + 1 == chosen.count ||
           chosen.instances[item + 1] / span != chosen.instances[item] / span;
}

#endif
