/* Two solvers, paired puzzle by puzzle, and the verdict on them. */
#ifndef BENCH_STATS_COMPARISON_H
#define BENCH_STATS_COMPARISON_H

#include "bench/stats/measurement.h"
#include "bench/stats/paired.h"

typedef enum {
    VERDICT_INCONCLUSIVE,
    VERDICT_FASTER,
    VERDICT_SLOWER,
} verdict;

/* Ratios are the solver's over the baseline's, on the puzzles that both finished. */
typedef struct {
    size_t solver;
    size_t baseline;
    size_t puzzles; /* that both have run */
    size_t both_finished;
    /* Where either ran in batches, the unit of the time ratios, wins, ties and losses is a batch
     * of this many puzzles. Otherwise it is 1. */
    size_t batch;
    paired_ratios time;
    paired_ratios nodes;
    /* The typical time ratios of single rounds: three quarters of them are at least `round_low`,
     * and three quarters at most `round_high`. NAN for batches. */
    double round_low, round_high;
    /* The solver's. Finishing beats not finishing, and two that did not finish tie. */
    size_t wins, ties, losses;
    size_t only_solver, only_baseline; /* puzzles that just one of them finished */
    size_t limit_wins, limit_losses;   /* those that a limit decided, and not a time or a fault */
    size_t solver_wrong, baseline_wrong;
    double p; /* of the sign test */
    double p_adjusted;
    verdict verdict;
    enum verdict_reason {
        REASON_TIME,     /* faster or slower on the puzzles that both finished */
        REASON_COVERAGE, /* faster or slower through the puzzles that only one finished */
        REASON_FAULT,    /* faults decide it, or the one that is ahead gave wrong answers */
        REASON_NO_DATA,
        REASON_TOO_FEW,
        REASON_NOT_SIGNIFICANT,
        REASON_SMALL_EFFECT,
        REASON_UNCERTAIN, /* the ratio's interval includes 1 */
        REASON_UNSTEADY,  /* the rounds do not agree */
        REASON_MIXED,     /* the measures point opposite ways */
    } reason;
} comparison;

/* One solver's side of a pairing. The two sides may come from different experiments. */
typedef struct {
    const experiment *experiment;
    const measurement *measurements;
    size_t solver;
    const size_t *puzzles; /* item i of one side is paired with item i of the other */
} pairing_side;

static inline const measurement *pairing_measurement(const pairing_side *side, size_t item)
{
    return &side->measurements[side->puzzles[item] * side->experiment->solver_count + side->solver];
}

/* Fills in all but the p-values and the verdict. The solver's puzzles must ascend. */
bool comparison_measure(comparison *c, pairing_side solver, pairing_side baseline, size_t count,
                        hdx_error *error);
/* Tests `count` measured comparisons as one family, with Holm's correction. */
bool comparisons_test(comparison *family, size_t count, hdx_error *error);
/* Gives a tested comparison its verdict. */
void comparison_judge(comparison *c, double least_effect);
/* What a ratio of times shows on its own: its interval must exclude 1, and it must reach the
 * least effect. */
verdict ratio_verdict(estimate ratio, double least_effect);

/* "faster", "slower" or "inconclusive" */
const char *verdict_name(verdict v);

#endif
