#include "bench/report/table.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "bench/support/escape.h"
#include "support/array.h"

enum {
    GAP = 2,
    MAX_CELL_WIDTH = 60,
    NAME_WIDTH_KEPT = 16, /* up to this, the names' column does not give way to the others */
};

void table_add_cell(table *t, table_cell cell)
{
    hdx_error ignored;
    if (HDX_RESERVE(t->cells, t->capacity, t->count + 1, &ignored) &&
        (cell.text = strdup(cell.text)))
        t->cells[t->count++] = cell;
    else
        t->failed = true;
}

void table_add(table *t, const char *text)
{
    table_add_cell(t, (table_cell){(char *)text, .value = NAN, .solver = NO_SOLVER});
}

void table_addf(table *t, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) >= 0) {
        table_add(t, text);
        free(text);
    } else {
        t->failed = true;
    }
    va_end(arguments);
}

void table_free(table *t)
{
    for (size_t i = 0; i < t->count; i++)
        free(t->cells[i].text);
    free(t->cells);
    free(t->own_note);
    *t = (table){0};
}

void table_add_all(table *t, const char *const *texts)
{
    for (; *texts; texts++)
        table_add(t, *texts);
}

void table_start(table *t, const char *const *headings, const char *note)
{
    *t = (table){.note = note};
    table_add_all(t, headings);
    t->columns = t->count;
}

void table_explain(table *t, const char *format, ...)
{
    char *more, *joined = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&more, format, arguments) < 0)
        more = NULL;
    va_end(arguments);
    if (!more ||
        asprintf(&joined, "%s%s%s", t->note ? t->note : "", t->note ? " " : "", more) < 0) {
        t->failed = true;
    } else {
        free(t->own_note);
        t->note = t->own_note = joined;
    }
    free(more);
}

void table_add_words(table *t, const char *text, size_t solver)
{
    table_add_cell(t, (table_cell){(char *)text, .is_words = true, .value = NAN, .solver = solver});
}

void table_add_figure(table *t, const char *text, double value)
{
    table_add_cell(t, (table_cell){(char *)text, .value = value, .solver = NO_SOLVER});
}

void table_add_part(table *t, const char *name, double value)
{
    for (size_t i = 0; !t->failed && i < MOST_CELL_PARTS; i++) {
        table_part *part = &t->cells[t->count - 1].parts[i];
        if (!part->name) {
            *part = (table_part){name, value};
            return;
        }
    }
}

void table_add_as(table *t, readable format(double), double value)
{
    table_add_figure(t, format(value).text, value);
}

void table_add_tally(table *t, size_t count, bool alarming)
{
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%zu", count);
    table_add_cell(t, (table_cell){digits, .value = (double)count,
                                   .alarming = alarming && count > 0, .solver = NO_SOLVER});
}

static void pad(FILE *out, size_t width)
{
    (void)fprintf(out, "%*s", (int)width, "");
}

size_t table_column_width(const table *t, size_t column, size_t most)
{
    size_t width = 0;
    for (size_t i = column; i < t->count; i += t->columns) {
        const size_t cell = HDX_MIN(terminal_width(t->cells[i].text), MAX_CELL_WIDTH);
        if (cell <= most)
            width = HDX_MAX(width, cell);
    }
    return width;
}

/* The names, then the columns from `first` up to `end`. */
static void print_row(FILE *out, const table_cell *row, const size_t *widths, size_t first,
                      size_t end)
{
    size_t used = escape_terminal_within(out, row[0].text, PAGE_WIDTH), edge = widths[0];
    if (used > edge) {
        (void)fputc('\n', out);
        used = 0;
    }
    for (size_t column = first; column < end; column++) {
        edge += GAP + widths[column];
        if (!*row[column].text)
            continue;
        pad(out, edge - used - HDX_MIN(terminal_width(row[column].text), widths[column]));
        (void)escape_terminal_within(out, row[column].text, widths[column]);
        used = edge;
    }
    (void)fputc('\n', out);
}

static void print_aligned(FILE *out, const table *t, size_t *widths)
{
    const size_t room = PAGE_WIDTH - HDX_MIN(table_column_width(t, 0, PAGE_WIDTH), NAME_WIDTH_KEPT);
    for (size_t column = 1; column < t->columns; column++)
        widths[column] = table_column_width(t, column, PAGE_WIDTH);
    for (size_t first = 1, end = 1; first < t->columns; first = end) {
        size_t taken = 0;
        while (end < t->columns && taken + GAP + widths[end] <= room)
            taken += GAP + widths[end++];
        widths[0] = table_column_width(t, 0, PAGE_WIDTH - taken);
        for (size_t i = 0; i < t->count; i += t->columns)
            print_row(out, t->cells + i, widths, first, end);
        (void)fputc('\n', out);
    }
}

static void print_markdown(FILE *out, const table *t)
{
    for (size_t row = 0; row < table_rows(t); row++) {
        for (size_t column = 0; column < t->columns; column++) {
            const table_cell *cell = table_at(t, row, column);
            (void)fputs(cell->bold ? "| **" : "| ", out);
            /* A figure's brackets and signs are no markup. */
            const bool is_figure =
                !isnan(cell->value) || (row > 0 && !cell->is_words && strcmp(cell->text, "-") == 0);
            (is_figure ? escape_xml : escape_markdown)(out, cell->text);
            (void)fputs(cell->bold ? "** " : " ", out);
        }
        (void)fputs("|\n", out);
        for (size_t column = 0; row == 0 && column < t->columns; column++)
            (void)fputs(column_has_words(t, column) ? "|:--" : "|--:", out);
        (void)fputs(row == 0 ? "|\n" : "", out);
    }
    (void)fputc('\n', out);
    if (t->note) {
        escape_markdown(out, t->note);
        (void)fputs("\n\n", out);
    }
}

bool table_print(FILE *out, table *t, text_style style, hdx_error *error)
{
    size_t *widths = calloc(t->columns, sizeof *widths);
    const bool ok = widths && !t->failed;
    if (ok && style == STYLE_MARKDOWN)
        print_markdown(out, t);
    else if (ok)
        print_aligned(out, t, widths);
    table_free(t);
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
    for (const char *word; (word = strsep(&rest, " ")) && (rest || *word);) {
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
