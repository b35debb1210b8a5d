/* The rounds of each trial, reduced to one figure: their median, or for a randomised solver their
 * mean, with a penalty for each that did not finish. A trial has figures only if it finished. */
#ifndef BENCH_STATS_MEASUREMENT_H
#define BENCH_STATS_MEASUREMENT_H

#include "bench/records/experiment.h"

/* What a solver's runs show besides their figures. */
typedef struct {
    bool improves;       /* it reported improvements */
    size_t first_reason; /* the first run that stopped by itself, as an index plus 1; or 0 */
} solver_runs;

/* Runs are packed, and dear to read, so what is needed often is kept here. It is no more than
 * that, since a million instances must fit. */
typedef struct {
    const experiment *experiment;
    hdx_metric clock;
    size_t metric_count;
    size_t disturbed;     /* runs */
    bool expansion_limit; /* it stopped some run */
    double least_seconds; /* what a time of 0 counts as, so that every ratio has a logarithm */
    solver_runs *solvers;
    double penalties[MOST_METRICS]; /* of find_penalties(), if any solver is randomised */
    /* Private. The first four have an item for each trial. */
    double *seconds, *nodes;
    bool *gave_up;
    uint32_t *first;      /* its place in `round_seconds` */
    float *round_seconds; /* by trial and round; NULL where there is one round */
    double *scratch;      /* a value for each metric and round */
} measurements;

/* After a failure there is nothing to free. */
bool measure_trials(measurements *m, const experiment *e, hdx_error *error);
void measurements_free(measurements *m);

/* What not finishing costs, in each metric's unit: twice the time limit, or else twice the most
 * that any run took, finished or not. It reads every run. */
void find_penalties(const measurements *m, double penalties[MOST_METRICS]);

/* By the benchmark's clock; or NAN. */
static inline double measured_seconds(const measurements *m, size_t instance, size_t solver)
{
    return m->seconds[instance * m->experiment->solver_count + solver];
}

/* It stopped without an answer before any limit, which counts as a timeout. */
static inline bool measured_gave_up(const measurements *m, size_t instance, size_t solver)
{
    return m->gave_up[instance * m->experiment->solver_count + solver];
}

/* One of the rounds that the trial has, finished or not. The last is the quickest to find. */
run_record measured_run(const measurements *m, size_t instance, size_t solver, uint32_t round);

/* The median of the rounds, or for a peak their most; NAN unless every round has it. For a
 * randomised solver they are the means of the rounds that finished. */
void measured_metrics(const measurements *m, size_t instance, size_t solver,
                      double metrics[MOST_METRICS]);
/* One of them as a figure to compare solvers by, which includes a randomised one's penalties. */
double measured_figure(const measurements *m, size_t instance, size_t solver, hdx_metric metric);
/* The share of a randomised solver's rounds that finished. For any other it is 0 or 1. */
double measured_success(const measurements *m, size_t instance, size_t solver);

static inline bool metric_is_time(hdx_metric metric)
{
    return metric < HDX_METRIC_COUNT && hdx_metrics[metric].unit == HDX_UNIT_NANOSECONDS;
}

static inline bool metric_is_peak(hdx_metric metric)
{
    return metric < HDX_METRIC_COUNT && hdx_metrics[metric].combination == HDX_COMBINE_PEAK;
}

/* An amount as a figure, which for a time is in seconds. */
static inline double amount_figure(double amount, hdx_metric metric)
{
    return metric_is_time(metric) ? amount / 1e9 : amount;
}

static inline double metric_figure(const double *metrics, hdx_metric metric)
{
    return amount_figure(metrics[metric], metric);
}

/* One round's figure. */
static inline double round_figure(const measurements *m, size_t instance, size_t solver,
                                  uint32_t round, hdx_metric metric)
{
    if (metric == m->clock && !m->round_seconds && !isnan(measured_seconds(m, instance, solver)))
        return measured_seconds(m, instance, solver);
    if (metric == m->clock && m->round_seconds)
        return m->round_seconds[m->first[instance * m->experiment->solver_count + solver] + round];
    const run_result made = measured_run(m, instance, solver, round).result;
    const bool charged =
        m->experiment->solvers[solver].randomised && !hdx_stop_is_answer(made.stop);
    return metric_figure(charged ? m->penalties : made.metrics, metric);
}

/* Some of an experiment's instances. */
typedef struct {
    const size_t *instances; /* ascending */
    size_t count;
} instance_subset;

/* Whether it leaves out instances that were run. A batch's time cannot be divided in that way. */
static inline bool subset_is_partial(const experiment *e, instance_subset chosen)
{
    return chosen.count < experiment_share(e);
}

/* How many neighbouring instances share a time. Merging interleaves the shards, and so spreads each
 * batch over a longer stretch. */
static inline size_t batch_span(const experiment *e, size_t solver)
{
    const size_t batch = e->solvers[solver].batch;
    return batch > 1 ? batch * (e->merged > 1 ? e->merged : 1) : 1;
}

/* Solvers that were added on another day are timed alike only if the control says so. */
bool times_are_comparable(const experiment *e, size_t a, size_t b);

#endif
