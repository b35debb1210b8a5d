/* The one rule for "better", on which ranks, verdicts and changes of order all rest.
 *
 * A solver is better than another when its score is lower by more than the least effect, and a
 * paired test shows that neither the choice of instances nor the workers' luck explains the lead.
 * docs/statistics.md gives the reasons. */
#ifndef BENCH_STATS_SEPARATION_H
#define BENCH_STATS_SEPARATION_H

#include "bench/stats/luck.h"

/* The most often that equal solvers may be separated. */
#define SEPARATION_LEVEL 0.01

typedef enum {
    RANKED,
    UNRANKED_FAULT, /* it was wrong, crashed or is in a dispute, on any instance */
    UNRANKED_NOT_RUN,
    UNRANKED_NOT_MEASURED, /* it lacks the metric, or its batches cannot be divided */
} rank_status;

/* What all the comparisons of one experiment by one metric share. */
typedef struct {
    const measurements *measured;
    cost_scale scale;
    worker_luck luck;
    rank_status status[EXPERIMENT_MAX_SOLVERS];
} ranking_rules;

void ranking_rules_init(ranking_rules *rules, const measurements *m, hdx_metric metric);

/* Whether the solver has run the instance, and has the metric if it finished. */
bool has_cost(const ranking_rules *rules, size_t instance, size_t solver);

/* Why the solver that is ahead is not shown to be better. */
typedef enum {
    DOUBT_NONE,
    DOUBT_FAULT,          /* it was wrong, crashed or is in a dispute */
    DOUBT_NO_DATA,        /* neither finished an instance that both ran */
    DOUBT_NOT_COMPARABLE, /* they were timed on different days */
    DOUBT_UNDIVIDED,      /* a batch's time cannot be divided among its instances */
    DOUBT_TOO_FEW,
    DOUBT_SMALL_EFFECT,
    DOUBT_LUCK, /* the lead is within the workers' luck */
    DOUBT_CHANCE,
} lead_doubt;

/* Of a first and a second solver. Costs leave out the penalties that both pay. */
typedef struct {
    double ratio; /* the first's cost over the second's; NAN unless both are positive */
    double lead;  /* the share by which the higher cost exceeds the lower: 0.1 is 10% */
    double p;     /* NAN where there is nothing to test */
    double p_adjusted;
    size_t units;
    bool first_ahead;
    lead_doubt doubt;
} separation;

#define NO_SEPARATION(why) ((separation){NAN, NAN, NAN, NAN, 0, false, why})

/* Tests two columns of the same instances; conclude with separation_judge(). `scratch` has room for
 * a value a unit. A `small_enough` above 0 saves time where only the decision matters: a p-value
 * under it, or over the level, may then be given larger than it is. */
separation separation_test(const ranking_rules *rules, const cost_column *first,
                           const cost_column *second, instance_subset chosen, double small_enough,
                           double *scratch);
/* Takes the p-value after its correction for the number of tests. */
void separation_judge(separation *found, double p_adjusted);
/* The same pair, with the second solver first. */
separation separation_reversed(separation found);

/* The whole rule for one pair, on those of the instances that both have run. `tests` is the number
 * of such questions that are asked together, which is 1 for a pair that was chosen beforehand. */
bool separate_solvers(separation *found, const ranking_rules *rules, size_t first, size_t second,
                      instance_subset chosen, size_t tests, hdx_error *error);

static inline bool first_is_better(const separation *found)
{
    return found->doubt == DOUBT_NONE && found->first_ahead;
}

#endif
