/* What changed between two experiments, matched by solvers' names and instances' contents. */
#ifndef BENCH_STATS_REGRESSION_H
#define BENCH_STATS_REGRESSION_H

#include "bench/stats/time_change.h"

#define REGRESSION_UNMATCHED SIZE_MAX

/* Growth that is let through: 0.02 is 2%. */
typedef struct {
    double nodes;
    double time;
    bool time_gates;
} regression_thresholds;

/* Of one solver on one instance. */
typedef enum {
    CHANGE_NONE,
    CHANGE_ANSWER, /* it gave another answer than before */
    CHANGE_FAULT,  /* it is now wrong, crashes or is in a dispute, whatever it did before */
    CHANGE_LOST,   /* it finished before, and now hit a limit or was not run */
    CHANGE_GAINED,
    CHANGE_KIND_COUNT,
} change_kind;

typedef struct {
    comparison ratios; /* the new runs are its solver, and the old its baseline */
    size_t changes[CHANGE_KIND_COUNT];
    double old_nodes, new_nodes;          /* on the instances that it finished both times */
    size_t worse_answers, better_answers; /* of an inexact solver */
    bool more_nodes;
    double old_success,
        new_success; /* where it is randomised: the shares of its runs that finished */
    bool less_success;
    time_change time;
    bool slower;      /* and time gates */
    bool timed_alike; /* otherwise its times are not comparable */
} solver_change;

typedef struct {
    const experiment *older, *newer;
    regression_thresholds thresholds;
    /* For each of the newer's solvers and instances, the older's index or REGRESSION_UNMATCHED. */
    size_t *old_solver;
    size_t *old_instance;
    size_t matched_instances;
    solver_change *solvers; /* the matched ones */
    size_t solver_count;
    size_t changes[CHANGE_KIND_COUNT]; /* of all the newer's solvers, matched or not */
    size_t unjudged;                   /* instances of the newer on which the checker failed */
    bool faulty;
    bool regressed;
} regression;

/* Fails where the two have no solver, instance or run in common. They must outlive the result.
 * The newer gets the older's evidence, and the faults that it shows. */
bool regression_compute(regression *g, const experiment *older, experiment *newer,
                        regression_thresholds thresholds, hdx_error *error);
/* The indices are the newer experiment's. */
change_kind regression_change(const regression *g, size_t instance, size_t solver);
void regression_free(regression *g);

#endif
