/* Solvers in order of their mean cost, with a penalty for each instance that they did not finish.
 */
#ifndef BENCH_STATS_RANKING_H
#define BENCH_STATS_RANKING_H

#include "bench/stats/separation.h"

typedef enum {
    RANKED,
    UNRANKED_FAULT, /* it was wrong, crashed or is in a dispute, on any instance */
    UNRANKED_NOT_RUN,
    UNRANKED_NOT_MEASURED, /* it lacks the metric, or its batches cannot be divided */
} rank_status;

typedef struct {
    rank_status status;
    uint32_t rank; /* 1 plus the number of solvers shown to be better; 0 unless RANKED */
    double score;  /* PAR2, where the metric is time; NAN unless RANKED */
    size_t finished;
} rank_entry;

typedef struct {
    size_t instances; /* that every ranked solver has run */
    size_t solver_count;
    rank_entry *entries; /* as in the experiment */
    size_t *order;       /* by rank and then score, with the unranked last */
    size_t ranked;
    /* The best solver for each instance, taken together. NAN where times cannot be set side by side
     * instance for instance. */
    double virtual_best;
    size_t virtual_finished;
    bool *beats; /* private */
} ranking;

/* What all the rankings of one experiment share. */
typedef struct {
    const measurements *measured;
    cost_scale scale;
    rank_status status[EXPERIMENT_MAX_SOLVERS];
} ranking_rules;

void ranking_rules_init(ranking_rules *rules, const measurements *m, hdx_metric metric);
/* "time", "nodes", "memory" or a declared metric. */
bool ranking_metric_named(const experiment *e, const char *name, hdx_metric *metric,
                          hdx_error *error);

/* `places` is the number of subsets that are searched for differences, which the tests allow for.
 * Free the ranking even after a failure. */
bool ranking_compute(ranking *r, const ranking_rules *rules, instance_subset chosen, size_t places,
                     hdx_error *error);
void ranking_free(ranking *r);

/* By the test of that very pair. */
static inline bool ranking_beats(const ranking *r, size_t winner, size_t loser)
{
    return r->beats[winner * r->solver_count + loser];
}

#endif
