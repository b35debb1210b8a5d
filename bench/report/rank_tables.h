/* The rankings as tables, for every view. */
#ifndef BENCH_REPORT_RANK_TABLES_H
#define BENCH_REPORT_RANK_TABLES_H

#include "bench/report/table.h"
#include "bench/report/units.h"
#include "bench/stats/summary.h"

/* "PAR2", "nodes", "peak_bytes" */
const char *score_name(const summary *s);
readable readable_score(const summary *s, double score);
readable readable_quality(double quality);
/* Where runs are the units, what a conclusion is limited to: " on these 3 instances". Else "". */
readable scope_words(const summary *s);
/* Why a solver has no rank: "at fault". */
const char *unranked_words(rank_status status);

/* Whether quality says more than coverage does: some solver is inexact, or improves its solutions.
 */
bool reports_quality(const summary *s);

/* Each starts the table, which must be freed even after a failure. */
/* A row for each solver, the best first. Where one is inexact, it has their quality too. */
bool ranking_table(table *t, const summary *s, hdx_error *error);
/* A row for each of the first so many groups, and a column for each solver. */
bool breakdown_table(table *t, const summary *s, const breakdown *b, size_t most_groups,
                     hdx_error *error);
/* A row for each solver that sets the option of --by, in the order of its values. */
bool option_table(table *t, const summary *s, hdx_error *error);
/* Whichever of those two --by asks for. */
bool chosen_table(table *t, const summary *s, hdx_error *error);
/* The quality that each solver had reached by each of profile_times(). */
bool profile_table(table *t, const summary *s, hdx_error *error);

enum {
    MAX_PROFILE_TIMES = 12,
};

/* Powers of ten, until every run has ended. Gives their number. */
size_t profile_times(const summary *s, double seconds[MAX_PROFILE_TIMES]);
/* The solvers of option_table(), in its order. Gives their number. */
size_t option_order(const summary *s, size_t solvers[EXPERIMENT_MAX_SOLVERS]);

#endif
