/* A part of an experiment as an experiment of its own, so that every view shows the same part. */
#ifndef BENCH_STATS_SELECTION_H
#define BENCH_STATS_SELECTION_H

#include "bench/stats/grouping.h"

typedef struct {
    /* Each is KEY=VALUES, and all must hold. VALUES is a value, LOW-HIGH or a list with commas. */
    const char **conditions;
    size_t condition_count;
    const char **solvers; /* labels, in the order wanted; none means all */
    size_t solver_count;
} selection;

/* What comes before one of these in a value chooses it too: "maze" for "maze:loops=0.3". */
#define VALUE_PART_MARKS ":/"

/* Marks the groups that the VALUES of a condition choose, and gives whether there is one. */
bool choose_groups(const char *values, const instance_group *groups, size_t count, bool *chosen);
/* Fails where it selects nothing. The instances keep their names and positions. Free the part even
 * after a failure. */
bool experiment_select(experiment *part, const experiment *whole, const selection *wanted,
                       hdx_error *error);

#endif
