/* The summary's tables as the page, Markdown and LaTeX all print them. */
#ifndef BENCH_REPORT_OVERVIEW_H
#define BENCH_REPORT_OVERVIEW_H

#include "bench/report/findings.h"
#include "bench/report/table.h"
#include "bench/report/units.h"

/* What every such view opens with. */
typedef struct {
    findings found;
    table solvers;
    table comparisons; /* each solver against the baseline; empty if there is only one */
} overview;

/* After a failure there is nothing to free. */
bool overview_of(overview *o, const summary *s, hdx_error *error);
void overview_free(overview *o);

/* The columns that count outcomes. One that the problem cannot have is left out. */
void add_outcome_headings(table *t, const summary *s, bool capitals);
void add_outcome_counts(table *t, const summary *s, const solver_summary *sum);
/* The times of a solver's instances, or on a single instance those of its rounds. */
const distribution *times_shown(const summary *s, size_t solver);

/* A row for each solver, and a column for each metric that the problem declares. */
bool own_metric_table(table *t, const summary *s, hdx_error *error);
/* A row for each solver in each of the first so many families. */
bool family_table(table *t, const summary *s, size_t most_families, hdx_error *error);

#endif
