#include "bench/report/text_table.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "bench/support/escape.h"
#include "support/array.h"

enum {
    PAGE_WIDTH = 100,
    GAP = 2,
    MAX_CELL_WIDTH = 60,
    NAME_WIDTH_KEPT = 16, /* up to this, the names' column does not give way to the others */
};

void text_table_addf(text_table *t, const char *format, ...)
{
    hdx_error ignored;
    va_list arguments;
    va_start(arguments, format);
    if (HDX_RESERVE(t->cells, t->capacity, t->count + 1, &ignored) &&
        vasprintf(&t->cells[t->count], format, arguments) >= 0)
        t->count++;
    else
        t->failed = true;
    va_end(arguments);
}

void text_table_add(text_table *t, const char *text)
{
    text_table_addf(t, "%s", text);
}

void text_table_add_all(text_table *t, const char *const *texts)
{
    for (; *texts; texts++)
        text_table_add(t, *texts);
}

static void pad(FILE *out, size_t width)
{
    (void)fprintf(out, "%*s", (int)width, "");
}

/* Of the widest cell that is no wider than `most`. */
static size_t column_width(const text_table *t, size_t column, size_t most)
{
    size_t width = 0;
    for (size_t i = column; i < t->count; i += t->columns) {
        const size_t cell = HDX_MIN(terminal_width(t->cells[i]), MAX_CELL_WIDTH);
        if (cell <= most)
            width = HDX_MAX(width, cell);
    }
    return width;
}

/* The names, then the columns from `first` up to `end`. */
static void print_row(FILE *out, char *const *row, const size_t *widths, size_t first, size_t end)
{
    size_t used = escape_terminal_within(out, row[0], PAGE_WIDTH), edge = widths[0];
    if (used > edge) {
        (void)fputc('\n', out);
        used = 0;
    }
    for (size_t column = first; column < end; column++) {
        edge += GAP + widths[column];
        if (!*row[column])
            continue;
        pad(out, edge - used - HDX_MIN(terminal_width(row[column]), widths[column]));
        (void)escape_terminal_within(out, row[column], widths[column]);
        used = edge;
    }
    (void)fputc('\n', out);
}

static void print_aligned(FILE *out, const text_table *t, size_t *widths)
{
    const size_t room = PAGE_WIDTH - HDX_MIN(column_width(t, 0, PAGE_WIDTH), NAME_WIDTH_KEPT);
    for (size_t column = 1; column < t->columns; column++)
        widths[column] = column_width(t, column, PAGE_WIDTH);
    for (size_t first = 1, end = 1; first < t->columns; first = end) {
        size_t taken = 0;
        while (end < t->columns && taken + GAP + widths[end] <= room)
            taken += GAP + widths[end++];
        widths[0] = column_width(t, 0, PAGE_WIDTH - taken);
        for (size_t i = 0; i < t->count; i += t->columns)
            print_row(out, t->cells + i, widths, first, end);
        (void)fputc('\n', out);
    }
}

static void print_markdown(FILE *out, const text_table *t)
{
    for (size_t i = 0; i < t->count; i++) {
        (void)fputs("| ", out);
        escape_markdown(out, t->cells[i]);
        (void)fputs((i + 1) % t->columns == 0 ? " |\n" : " ", out);
        for (size_t column = 0; i + 1 == t->columns && column <= t->columns; column++)
            (void)fputs(column == 0 ? "|:--" : column < t->columns ? "|--:" : "|\n", out);
    }
    (void)fputc('\n', out);
}

bool text_table_print(FILE *out, text_table *t, text_style style, hdx_error *error)
{
    size_t *widths = calloc(t->columns, sizeof *widths);
    const bool ok = widths && !t->failed;
    if (ok && style == STYLE_MARKDOWN)
        print_markdown(out, t);
    else if (ok)
        print_aligned(out, t, widths);
    for (size_t i = 0; i < t->count; i++)
        free(t->cells[i]);
    free((void *)t->cells);
    free(widths);
    return ok || HDX_FAIL_MEMORY(error);
}

bool print_paragraph(FILE *out, const char *prefix, const char *text, hdx_error *error)
{
    char *words = strdup(text), *rest = words;
    if (!words)
        return HDX_FAIL_MEMORY(error);
    const size_t indent = HDX_MAX(strlen(prefix), GAP);
    size_t used = strlen(prefix);
    (void)fputs(prefix, out);
    for (const char *word; (word = strsep(&rest, " "));) {
        if (word != words && used + 1 + terminal_width(word) > PAGE_WIDTH) {
            (void)fputc('\n', out);
            pad(out, used = indent);
        } else if (word != words) {
            (void)fputc(' ', out);
            used++;
        }
        used += escape_terminal_within(out, word, PAGE_WIDTH - indent);
    }
    (void)fputc('\n', out);
    free(words);
    return true;
}
