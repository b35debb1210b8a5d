/* Curves of time, nodes, coverage and quality along a swept value. */
#ifndef BENCH_REPORT_PLOTS_SWEEP_H
#define BENCH_REPORT_PLOTS_SWEEP_H

#include "bench/report/plots/plot.h"

enum {
    MOST_STEPS = EXPERIMENT_MAX_SOLVERS,
    MOST_SWEEPS = 24, /* of one kind */
};

typedef struct {
    char label[48];
    double place; /* NAN if the value is no number; otherwise the places rise */
    const size_t *instances;
    size_t count;
} sweep_step;

typedef struct {
    const char *file;     /* the start of its plots' names */
    size_t number;        /* the end of them */
    const char *axis;     /* what is swept */
    const char *title[2]; /* the lines that say what is held still */
    sweep_step steps[MOST_STEPS];
    size_t step_count;
    /* Where the steps differ in their solvers: each curve's name, and its solver or NO_SOLVER at
     * each step. Otherwise `curve_count` is 0, and there is a curve for each solver. */
    size_t curve_count;
    const char *const *curve_names;
    size_t (*solvers)[MOST_STEPS];
} sweep;

/* Adds a plot for each measure that has something to show. */
bool plot_sweep(plot_set *set, const summary *s, const sweep *w, hdx_error *error);

#define SWEEP_GUIDE                                                                                \
    "Each plot says what it holds still, and how many " NOUN "s are behind each point. In a "      \
    "median, a run that did not finish counts as more than any that did; DNF means that half or "  \
    "more did not."

#endif
