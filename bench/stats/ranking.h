/* Solvers in order of their score, the mean cost of an instance, with the rule of separation.h
 * applied to every pair. */
#ifndef BENCH_STATS_RANKING_H
#define BENCH_STATS_RANKING_H

#include "bench/stats/separation.h"

typedef struct {
    rank_status status;
    uint32_t rank; /* 1 plus the number of solvers shown to be better; 0 unless RANKED */
    double score;  /* PAR2, where the metric is time; NAN unless RANKED */
    size_t finished;
    uint32_t place;     /* 1 plus the number of solvers with a better score; 0 unless RANKED */
    bool near_leader;   /* it is ranked, is not the leader, and cannot be told from the leader */
    double first_share; /* set by ranking_resample(), and otherwise NAN */
} rank_entry;

typedef struct {
    size_t instances; /* that every ranked solver has run */
    size_t solver_count;
    rank_entry *entries; /* as in the experiment */
    size_t *order;       /* by score, with the unranked last; the first is the leader */
    size_t ranked;
    bool too_few; /* no test can be made on so few instances */
    /* The best solver for each instance, taken together. NAN where times cannot be set side by side
     * instance for instance. */
    double virtual_best;
    size_t virtual_finished;
    /* Private. */
    bool *beats;
    separation *pairs;
} ranking;

/* "time", "nodes", "memory" or a declared metric. */
bool ranking_metric_named(const experiment *e, const char *name, hdx_metric *metric,
                          hdx_error *error);

/* `groups` is the number of subsets that are searched for differences, which the tests allow for.
 * Free the ranking even after a failure. */
bool ranking_compute(ranking *r, const ranking_rules *rules, instance_subset chosen, size_t groups,
                     hdx_error *error);
/* Gives each ranked solver its first_share: how often it has the best score when the units are
 * drawn again with replacement. `chosen` is what the ranking was computed on. */
bool ranking_resample(ranking *r, const ranking_rules *rules, instance_subset chosen,
                      hdx_error *error);
void ranking_free(ranking *r);

static inline bool ranking_beats(const ranking *r, size_t winner, size_t loser)
{
    return r->beats[winner * r->solver_count + loser];
}

/* Of two ranked solvers, in a ranking that was computed for one group only. */
separation ranking_pair(const ranking *r, size_t first, size_t second);

#endif
