/* Two solvers, paired instance by instance, and the verdict on them. */
#ifndef BENCH_STATS_COMPARISON_H
#define BENCH_STATS_COMPARISON_H

#include "bench/stats/paired.h"
#include "bench/stats/separation.h"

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
    separation par2; /* on which the verdict rests */
    double par2_p_adjusted;
    verdict verdict;
    enum verdict_reason {
        REASON_TIME,     /* faster or slower on the instances that both finished */
        REASON_COVERAGE, /* faster or slower through the instances that only one finished */
        REASON_FAULT,    /* faults decide it, or the one that is ahead has some */
        REASON_NO_DATA,
        REASON_NOT_COMPARABLE, /* they were timed on different days */
        REASON_TOO_FEW,
        REASON_NOT_SIGNIFICANT,
        REASON_SMALL_EFFECT,
        REASON_UNSTEADY, /* the rounds do not agree */
    } reason;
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
/* Fills in `par2`, for two solvers of one experiment. */
bool comparison_separate(comparison *c, const measurements *m, instance_subset chosen,
                         hdx_error *error);
/* Tests `count` measured comparisons as one family, with Holm's correction. */
bool comparisons_test(comparison *family, size_t count, hdx_error *error);
/* Gives a tested comparison its verdict. */
void comparison_judge(comparison *c, const experiment *e);

/* "faster", "slower" or "inconclusive" */
const char *verdict_name(verdict v);

#endif
