/* A CSV or ARFF file as rows of trimmed UTF-8 cells. Rows with nothing in them are left out. */
#ifndef BENCH_IMPORT_SHEET_H
#define BENCH_IMPORT_SHEET_H

#include "holedox.h"

#define NO_COLUMN SIZE_MAX

typedef struct {
    size_t first; /* among the sheet's cells */
    size_t width; /* up to its last cell with text */
    uint64_t line;
} sheet_row;

/* Starts as {0}, and must be freed even after a failure. */
typedef struct {
    char *path;
    char separator;
    sheet_row *rows;
    size_t row_count;
    /* Private. */
    char *text, *text_end, **cells;
    size_t cell_count, row_capacity, cell_capacity;
} sheet;

/* The separator is a comma, a semicolon or a tab. "-" is standard input. */
bool sheet_read_csv(sheet *s, const char *path, hdx_error *error);
/* The first row has the attributes' names, and every other is as wide. */
bool sheet_read_arff(sheet *s, const char *path, hdx_error *error);
void sheet_free(sheet *s);

/* Empty past the end of the row, and so for NO_COLUMN. */
static inline char *sheet_cell(const sheet *s, size_t row, size_t column)
{
    static char empty[] = "";
    return column < s->rows[row].width ? s->cells[s->rows[row].first + column] : empty;
}

/* The first column that has this text in the row, in any case; or NO_COLUMN. */
size_t sheet_find(const sheet *s, size_t row, const char *text);

#define FAIL_IN_ROW(error, s, row, ...)                                                            \
    HDX_FAIL_AT(error, (s)->path, (s)->rows[row].line, __VA_ARGS__)

#endif
