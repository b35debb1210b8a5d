/* An experiment's instances, divided by the value of a key. */
#ifndef BENCH_STATS_GROUPING_H
#define BENCH_STATS_GROUPING_H

#include "bench/stats/keys.h"

typedef struct {
    char *name;    /* "maze", "8", "17-32" */
    double number; /* as in key_value; of a range, its least */
    size_t count;
    /* Private. */
    size_t first;
    uint32_t id;
} instance_group;

typedef struct {
    instance_group *groups; /* in the order of their values */
    size_t count;
    size_t *instances; /* private */
} grouping;

/* More than `most` values are joined into ranges: counts by powers of two, and features into groups
 * of about equal size. Free it even after a failure. */
bool group_instances(grouping *g, const measurements *m, const instance_key *key, size_t most,
                     hdx_error *error);
void grouping_free(grouping *g);

static inline instance_subset group_members(const grouping *g, size_t group)
{
    return (instance_subset){g->instances + g->groups[group].first, g->groups[group].count};
}

#endif
