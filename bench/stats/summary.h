/* The statistics of an experiment; docs/statistics.md defines them. The puzzle is the unit, and
 * its time is the median of its rounds. Times are in seconds. A figure that does not exist is NAN,
 * which no view may print as a number. */
#ifndef BENCH_STATS_SUMMARY_H
#define BENCH_STATS_SUMMARY_H

#include "bench/records/experiment.h"
#include "bench/stats/describe.h"
#include "bench/stats/paired.h"

/* One solver on one puzzle. All are NAN unless the trial finished. */
typedef struct {
    double seconds;
    double cpu_seconds;
    double expanded; /* NAN without counters too */
} measurement;

typedef struct {
    size_t outcomes[RUN_OUTCOME_COUNT];
    size_t finished; /* solved or unsolvable */
    size_t not_run;  /* in an interrupted experiment */
    double coverage; /* the share of its puzzles run that it finished */
    double par2;     /* the mean time, with twice the time limit for each puzzle not finished */
    /* The rest are over the puzzles that it finished. */
    distribution time;
    double cpu_seconds; /* in all */
    bool has_counters;  /* false too if it finished none */
    uint64_t expanded;  /* in all, counting each puzzle once */
    uint64_t peak_bytes;
    uint64_t peak_rss; /* 0 where it is not known */
} solver_summary;

typedef enum {
    VERDICT_INCONCLUSIVE,
    VERDICT_FASTER,
    VERDICT_SLOWER,
} verdict;

/* Ratios are the solver's over the baseline's, on the puzzles that both finished. */
typedef struct {
    size_t solver;
    size_t baseline;
    paired_ratios time;
    paired_ratios nodes;
    /* The solver's. Finishing beats not finishing, and two that did not finish tie. */
    size_t wins, ties, losses;
    size_t only_solver, only_baseline; /* the wins and losses where just one finished */
    double p;                          /* of the sign test */
    double p_adjusted;
    verdict verdict;
    enum verdict_reason {
        REASON_TIME,     /* faster or slower on the puzzles that both finished */
        REASON_COVERAGE, /* faster or slower through the puzzles that only one finished */
        REASON_FAULT,    /* one of the two gave a wrong answer */
        REASON_NO_DATA,
        REASON_TOO_FEW,
        REASON_NOT_SIGNIFICANT,
        REASON_SMALL_EFFECT,
        REASON_MIXED, /* the measures point opposite ways */
    } reason;
} comparison;

/* All the puzzles, or those of one family or range of lengths. */
typedef struct {
    char *name; /* "maze", "8", "17-32" */
    size_t puzzles;
    solver_summary *solvers; /* as in the experiment */
    /* Each other solver against the baseline, in order: solver_count - 1 of them. Verdicts are
     * given only for all the puzzles; in a breakdown they are inconclusive, and p is NAN. */
    comparison *comparisons;
} group_summary;

typedef struct {
    group_summary *groups;
    size_t count;
} breakdown;

typedef struct {
    const experiment *experiment;
    size_t baseline;
    group_summary all;
    comparison *other_pairs; /* among the solvers that are not the baseline */
    size_t other_pair_count;
    breakdown by_family; /* by name; puzzles without one are in "(none)" */
    breakdown by_length; /* ascending */
    measurement *measurements;
} summary;

/* `baseline` is 0 unless the user chose another. `e` must outlive the summary. */
bool summary_compute(summary *s, const experiment *e, size_t baseline, hdx_error *error);
void summary_free(summary *s);

static inline const measurement *summary_measurement(const summary *s, size_t puzzle, size_t solver)
{
    return &s->measurements[puzzle * s->experiment->solver_count + solver];
}

/* "faster", "slower" or "inconclusive" */
const char *verdict_name(verdict v);

#endif
