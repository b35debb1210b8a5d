/* The one table, which every view prints: here for a terminal 100 columns wide and as Markdown,
 * with paragraphs to match. All text is escaped when it is printed. */
#ifndef BENCH_REPORT_TABLE_H
#define BENCH_REPORT_TABLE_H

#include "bench/report/units.h"
#include "bench/support/plural.h"
#include "support/error.h"

#define NO_SOLVER SIZE_MAX

enum {
    PAGE_WIDTH = 100,
};

typedef enum {
    STYLE_TERMINAL,
    STYLE_MARKDOWN,
} text_style;

/* A further figure in a cell's text. A saved table gives it a column of its own. */
typedef struct {
    const char *name; /* a constant; NULL where there is no such figure */
    double value;
} table_part;

enum {
    MOST_CELL_PARTS = 3,
};

typedef struct {
    char *text;
    bool is_words; /* set to the left; a cell of the first column always is */
    double value;  /* to sort a figure by, or NAN */
    bool alarming;
    size_t solver; /* that the words name, or NO_SOLVER */
    bool bold;     /* the best of its kind */
    table_part parts[MOST_CELL_PARTS];
} table_cell;

/* Starts as {.columns = N}, and is filled row by row. The first row is the header, and the first
 * column names the rows. */
typedef struct {
    size_t columns;
    const char *note; /* how to read it, or NULL */
    char *own_note;   /* private */
    table_cell *cells;
    size_t count;
    size_t capacity;
    bool failed; /* memory ran out, which printing reports */
} table;

/* Copies the cell's text. */
void table_add_cell(table *t, table_cell cell);
void table_add(table *t, const char *text);
void table_addf(table *t, const char *format, ...) HDX_PRINTF(2, 3);
/* The list ends with NULL. */
void table_add_all(table *t, const char *const *texts);
/* Starts a table with its header, a list that ends with NULL. */
void table_start(table *t, const char *const *headings, const char *note);
/* Adds sentences to a note that started as NULL. */
void table_explain(table *t, const char *format, ...) HDX_PRINTF(2, 3);
void table_add_words(table *t, const char *text, size_t solver);
void table_add_figure(table *t, const char *text, double value);
/* Names one more figure of the last cell. */
void table_add_part(table *t, const char *name, double value);
void table_add_as(table *t, readable format(double), double value);
/* `alarming` counts only above 0. */
void table_add_tally(table *t, size_t count, bool alarming);
void table_free(table *t);

/* With the header. */
static inline size_t table_rows(const table *t)
{
    return t->count ? t->count / t->columns : 0;
}

static inline const table_cell *table_at(const table *t, size_t row, size_t column)
{
    return &t->cells[row * t->columns + column];
}

static inline bool column_has_words(const table *t, size_t column)
{
    return column == 0 || (table_rows(t) > 1 && table_at(t, 1, column)->is_words);
}

/* On a terminal: that of the widest cell that is no wider than `most`. */
size_t table_column_width(const table *t, size_t column, size_t most);
/* Prints the table and a blank line, and frees it. On a terminal, a long name gets a line of its
 * own, and columns that do not fit follow as a further table. */
bool table_print(FILE *out, table *t, text_style style, hdx_error *error);
/* Fills lines with the words of the text, after `prefix`; later lines are indented. */
bool print_paragraph(FILE *out, const char *prefix, const char *text, hdx_error *error);

#endif
