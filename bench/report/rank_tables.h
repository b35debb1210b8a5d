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
/* One score over another; NAN where that means nothing, as with negative scores. */
double score_ratio(double score, double other);
/* Where runs are the units, what a conclusion is limited to: " on these 3 instances". Else "". */
readable scope_words(const summary *s);

/* Whether quality says more than coverage does: some solver is inexact, or improves its solutions.
 */
bool reports_quality(const summary *s);
/* Whether some solver counted the nodes that it expanded. */
bool reports_nodes(const summary *s);

typedef enum {
    COLUMN_SOLVER,
    COLUMN_PLACE,  /* "2*", or why it has none */
    COLUMN_OPTION, /* its value of the option of --by */
    COLUMN_INSTANCES,
    COLUMN_FINISHED,
    COLUMN_SCORE,
    COLUMN_RELATIVE, /* to the leader's score */
    COLUMN_FIRST_SHARE,
    COLUMN_OVER_VIRTUAL_BEST,
    COLUMN_NODES,
    COLUMN_QUALITY,
    COLUMN_GAP,
    COLUMN_PARETO,
} solver_column;

/* Every table with a row for each solver of the ranking is made of these two. */
void add_solver_heading(table *t, const summary *s, solver_column column);
void add_solver_cell(table *t, const summary *s, size_t solver, solver_column column);

/* Continue a table's note with what its figures mean. The second says nothing where no place has a
 * star. */
void explain_score(table *t, const summary *s);
void explain_stars(table *t, const ranking *r);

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
