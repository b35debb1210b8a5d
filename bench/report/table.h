/* The summary's tables, apart from any one language: the page, Markdown and LaTeX print the same
 * ones. A table starts as {0}. */
#ifndef BENCH_REPORT_TABLE_H
#define BENCH_REPORT_TABLE_H

#include "bench/report/findings.h"
#include "bench/report/units.h"

#define NO_SOLVER SIZE_MAX

typedef struct {
    const char *words; /* maybe a user's; NULL in a cell with a figure */
    readable figure;
    double value; /* to sort a figure by, or NAN */
    bool alarming;
    size_t solver; /* that the words name, or NO_SOLVER */
} table_cell;

typedef struct {
    const char *const *headings;
    const char *note; /* how to read it */
    size_t columns;
    size_t rows;
    table_cell *cells;
    size_t capacity;
} table;

/* What every such view opens with. */
typedef struct {
    findings found;
    table solvers;
    table comparisons; /* each solver against the baseline; no rows if there is only one */
} overview;

/* After a failure there is nothing to free. */
bool overview_of(overview *o, const summary *s, hdx_error *error);
void overview_free(overview *o);

/* A row for each solver in each of the first so many families. */
bool family_table(table *t, const summary *s, size_t most_families, hdx_error *error);
void table_free(table *t);

static inline const table_cell *table_at(const table *t, size_t row, size_t column)
{
    return &t->cells[row * t->columns + column];
}

static inline const char *cell_text(const table_cell *cell)
{
    return cell->words ? cell->words : cell->figure.text;
}

/* The table must have a row. */
static inline bool column_has_words(const table *t, size_t column)
{
    return table_at(t, 0, column)->words != NULL;
}

#endif
