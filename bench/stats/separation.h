/* Whether one solver costs less than another, where not finishing is charged a penalty. Ranks and
 * verdicts both rest on this; docs/statistics.md gives the rules. */
#ifndef BENCH_STATS_SEPARATION_H
#define BENCH_STATS_SEPARATION_H

#include "bench/stats/measurement.h"

typedef struct {
    hdx_metric metric;
    double penalty; /* more than any finished instance costs */
} cost_scale;

/* The penalty is twice the time limit, as in PAR2, or else twice the most that any trial took. */
cost_scale cost_scale_of(const measurements *m, hdx_metric metric);

/* What one solver paid for each instance of a subset, all of which it has run. */
typedef struct {
    double *costs; /* NAN where it did not finish */
    size_t failures;
    double total;         /* of the others */
    double *round_totals; /* the same in each round */
    size_t rounds;        /* 0 for a metric that is not a time */
    size_t span;          /* as batch_span() gives it, for a time */
} cost_column;

/* Free the column even after a failure. */
bool cost_column_fill(cost_column *column, const measurements *m, size_t solver,
                      instance_subset chosen, hdx_metric metric, hdx_error *error);
void cost_column_free(cost_column *column);

typedef struct {
    /* The first's cost over the second's, less the penalties that both pay. */
    double ratio;
    /* That they differ by no more than the least effect. NAN where there is nothing to test. */
    double p;
    /* The factor by which the cheaper leads in at least three quarters of the rounds. */
    double steady_lead;
    size_t rounds;
    bool mostly; /* the cheaper leads by more than the least effect on most instances */
} separation;

#define NO_SEPARATION ((separation){NAN, NAN, NAN, 0, false})

bool separate(separation *found, const cost_column *first, const cost_column *second,
              instance_subset chosen, double penalty, double least_effect, hdx_error *error);

/* The factor by which the cheaper leads. */
static inline double separation_lead(const separation *found)
{
    return found->ratio < 1 ? 1 / found->ratio : found->ratio;
}

#endif
