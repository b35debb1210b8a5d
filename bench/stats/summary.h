/* The statistics of an experiment; docs/statistics.md defines them. The instance is the unit, and
 * its time is the median of its rounds. Times are in seconds. A figure that does not exist is NAN,
 * which no view may print as a number. */
#ifndef BENCH_STATS_SUMMARY_H
#define BENCH_STATS_SUMMARY_H

#include "bench/stats/comparison.h"
#include "bench/stats/describe.h"
#include "bench/stats/keys.h"
#include "bench/stats/quality.h"
#include "bench/stats/ranking.h"
#include "bench/validate/trials.h"

typedef struct {
    size_t outcomes[RUN_OUTCOME_COUNT];
    size_t finished; /* solved or unsolvable */
    size_t not_run;  /* in an interrupted experiment */
    size_t gave_up;  /* among the timeouts */
    size_t unjudged; /* among the solved: the checker failed, so they are neither right nor wrong */
    double coverage; /* the share of its instances run that it finished */
    double success;  /* the same for a randomised solver's rounds, as a mean over its instances */
    double par2;     /* the mean time, with twice the time limit for each instance not finished */
    quality_summary quality;
    bool pareto; /* it has a rank, and no other matches it in score and quality and beats it in one
                  */
    /* The rest are over the instances that it finished. */
    distribution time;   /* run in batches, it has only a count, total and mean */
    distribution rounds; /* the times of its rounds, where the group is a single instance */
    /* Each combined as it is declared, counting each instance once. NAN where none has it. */
    double metrics[MOST_METRICS];
} solver_summary;

/* All the instances, or those that share the value of a key. */
typedef struct {
    char *name;   /* "maze", "8", "17-32" */
    double value; /* the name as a number, or the least of its range; or NAN */
    size_t instances;
    solver_summary *solvers; /* as in the experiment */
    /* Each other solver against the baseline, in order: solver_count - 1 of them. Verdicts are
     * given only for all the instances; in a breakdown they are inconclusive, and p is NAN. */
    comparison *comparisons;
    ranking ranking;
} group_summary;

typedef struct {
    instance_key key;
    group_summary *groups; /* in the order of their values */
    size_t count;
} breakdown;

typedef enum {
    BY_DIFFICULTY,
    BY_FAMILY,
    BY_SIZE,
    BY_LENGTH,
    BY_ANSWER,
    BY_CHOSEN, /* empty unless the user named a key of the instances */
    BREAKDOWN_COUNT,
} breakdown_id;

/* Where a solver that scores worse than another over all the instances is shown to beat it, and is
 * also shown to lose to it, over all or in another group. */
typedef struct {
    size_t winner, loser;
    /* It wins in a group, or else on the instances that both finished within `seconds`. */
    const breakdown *by;
    const group_summary *group;
    double seconds;
    size_t instances;
    double weight; /* how much a reader of the overall ranking would miss */
} order_change;

/* What the user chose. Each text may be NULL, and must outlive the summary. */
typedef struct {
    size_t baseline;
    const char *metric;    /* to rank by, in place of time */
    const char *by;        /* a key of the instances, or an option of the solvers */
    const char *selection; /* how the experiment was selected from a larger one */
    bool baseline_only;    /* leaves out `other_pairs`, which many solvers make slow */
} summary_options;

typedef struct {
    const experiment *experiment;
    summary_options options;
    size_t baseline;
    cost_scale scale; /* of the rankings */
    group_summary all;
    comparison *other_pairs; /* among the solvers that are not the baseline */
    size_t other_pair_count;
    breakdown by[BREAKDOWN_COUNT];
    bool by_option;        /* options.by is one for swept_option() */
    size_t tested_groups;  /* in which a change of order was looked for */
    order_change *changes; /* the weightiest first */
    size_t change_count, change_capacity;
    size_t repeated_instances;        /* that are the same as an earlier one */
    size_t answers[ANSWER_STANDINGS]; /* instances */
    measurements measured;
} summary;

/* `e` must outlive the summary, which must stay at its address. After a failure there is nothing to
 * free. */
bool summary_compute_with(summary *s, const experiment *e, summary_options options,
                          hdx_error *error);
void summary_free(summary *s);
/* By one more key, without the solvers' metrics. Free it even after a failure. */
bool summary_break_down(const summary *s, instance_key key, breakdown *b, hdx_error *error);
void breakdown_free(breakdown *b);

static inline bool summary_compute(summary *s, const experiment *e, size_t baseline,
                                   hdx_error *error)
{
    return summary_compute_with(s, e, (summary_options){.baseline = baseline}, error);
}

/* The judged comparison of two solvers, whichever of them it takes for its baseline. */
const comparison *summary_pair(const summary *s, size_t a, size_t b);

/* The problem's word for an instance. */
static inline const char *summary_noun(const summary *s)
{
    return s->experiment->problem->type->noun;
}

/* The one that the rankings go by. */
static inline hdx_metric_info summary_metric(const summary *s)
{
    return problem_metric(s->experiment->problem, s->scale.metric);
}

static inline double summary_seconds(const summary *s, size_t instance, size_t solver)
{
    return measured_seconds(&s->measured, instance, solver);
}

static inline double summary_figure(const summary *s, size_t instance, size_t solver,
                                    hdx_metric metric)
{
    return measured_figure(&s->measured, instance, solver, metric);
}

#endif
