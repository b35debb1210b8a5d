/* Two solvers, paired instance by instance, and the verdict on them. */
#ifndef BENCH_STATS_COMPARISON_H
#define BENCH_STATS_COMPARISON_H

#include "bench/stats/paired.h"
#include "bench/stats/ranking.h"

typedef enum {
    VERDICT_INCONCLUSIVE,
    VERDICT_FASTER,
    VERDICT_SLOWER,
} verdict;

/* Ratios are the solver's over the baseline's, on the instances that both finished. */
typedef struct {
    size_t solver;
    size_t baseline;
    size_t instances; /* that both have run */
    size_t both_finished;
    /* Where either ran in batches, the unit of the time ratios, wins, ties and losses is a batch
     * of this many instances. Otherwise it is 1. */
    size_t batch;
    paired_ratios time;
    paired_ratios nodes;
    /* The solver's. Finishing beats not finishing, and two that did not finish tie. */
    size_t wins, ties, losses;
    size_t only_solver, only_baseline;     /* instances that just one of them finished */
    size_t limited;                        /* those of them on which the other hit a limit */
    size_t solver_faults, baseline_faults; /* instances with a wrong answer or a crash */
    double p;                              /* of the sign test on wins and losses */
    double p_adjusted;
    separation par2; /* on which the verdict rests; the solver is its first */
    verdict verdict;
} comparison;

/* One solver's side of a pairing. The two sides may come from different experiments. */
typedef struct {
    const measurements *measured;
    size_t solver;
    const size_t *instances; /* item i of one side is paired with item i of the other */
} pairing_side;

static inline const trial *pairing_trial(const pairing_side *side, size_t item)
{
    return experiment_trial(side->measured->experiment, side->instances[item], side->solver);
}

static inline double pairing_figure(const pairing_side *side, size_t item, hdx_metric metric)
{
    return measured_figure(side->measured, side->instances[item], side->solver, metric);
}

/* Fills in all but `par2`, the p-values and the verdict. The solver's instances must ascend. */
bool comparison_measure(comparison *c, pairing_side solver, pairing_side baseline, size_t count,
                        hdx_error *error);
/* Makes the sign tests of `count` measured comparisons as one family, with Holm's correction. */
bool comparisons_test(comparison *family, size_t count, hdx_error *error);
/* Gives two solvers of one experiment the verdict of its ranking by time, which was computed on
 * `chosen` as one group. */
bool comparison_judge(comparison *c, const ranking_rules *rules, const ranking *r,
                      instance_subset chosen, hdx_error *error);

/* "faster", "slower" or "inconclusive" */
const char *verdict_name(verdict v);

#endif
