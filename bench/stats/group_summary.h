/* The figures of one set of instances, for summary.c. */
#ifndef BENCH_STATS_GROUP_SUMMARY_H
#define BENCH_STATS_GROUP_SUMMARY_H

#include "bench/stats/summary.h"

/* Fills in all but the solvers' metrics and the verdicts. Free the group even after a failure. */
bool summarise_group(const summary *s, const ranking_rules *rules, group_summary *group,
                     const char *name, instance_subset chosen, hdx_error *error);
bool measure_pair(const summary *s, comparison *c, size_t solver, size_t baseline,
                  instance_subset chosen, hdx_error *error);

#endif
