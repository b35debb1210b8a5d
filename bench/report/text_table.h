/* Tables and paragraphs for a terminal 100 columns wide, or as Markdown. All text is escaped. */
#ifndef BENCH_REPORT_TEXT_TABLE_H
#define BENCH_REPORT_TEXT_TABLE_H

#include "bench/support/plural.h"
#include "support/error.h"

typedef enum {
    STYLE_TERMINAL,
    STYLE_MARKDOWN,
} text_style;

/* Starts as {.columns = N}, and is filled row by row. The first row is the header, and the first
 * column names the rows. */
typedef struct {
    size_t columns;
    char **cells;
    size_t count;
    size_t capacity;
    bool failed;
} text_table;

/* A lack of memory is reported when the table is printed. */
void text_table_addf(text_table *t, const char *format, ...) HDX_PRINTF(2, 3);
void text_table_add(text_table *t, const char *text);
/* The list ends with NULL. */
void text_table_add_all(text_table *t, const char *const *texts);
/* Prints the table and a blank line, and frees it. On a terminal, a long name gets a line of its
 * own, and columns that do not fit follow as a further table. */
bool text_table_print(FILE *out, text_table *t, text_style style, hdx_error *error);

/* Fills lines with the words of the text, after `prefix`; later lines are indented. */
bool print_paragraph(FILE *out, const char *prefix, const char *text, hdx_error *error);

#endif
