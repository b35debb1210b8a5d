/* GitHub's dialect, which has tables. */
#include "bench/report/exports/export.h"
#include "bench/report/table.h"
#include "bench/support/escape.h"

static void write_table(FILE *out, const table *t)
{
    if (t->rows == 0)
        return;
    (void)fputs("\n|", out);
    for (size_t column = 0; column < t->columns; column++)
        (void)fprintf(out, " %s |", t->headings[column]);
    (void)fputs("\n|", out);
    for (size_t column = 0; column < t->columns; column++)
        (void)fputs(column_has_words(t, column) ? ":--|" : "--:|", out);
    for (size_t row = 0; row < t->rows; row++) {
        (void)fputs("\n|", out);
        for (size_t column = 0; column < t->columns; column++) {
            const table_cell *cell = table_at(t, row, column);
            (void)putc(' ', out);
            (cell->words ? escape_markdown : escape_xml)(out, cell_text(cell));
            (void)fputs(" |", out);
        }
    }
    (void)fprintf(out, "\n\n%s\n", t->note);
}

static bool write_markdown(FILE *out, const summary *s, hdx_error *error)
{
    overview o;
    if (!overview_of(&o, s, error))
        return false;
    for (size_t i = 0; i < o.found.count; i++) {
        (void)fputs(o.found.items[i].kind == FINDING_FAULT ? "- **FAULT:** " : "- ", out);
        escape_markdown(out, o.found.items[i].text);
        (void)putc('\n', out);
    }
    write_table(out, &o.solvers);
    write_table(out, &o.comparisons);
    overview_free(&o);
    return true;
}

const exporter markdown_export = {
    .name = "markdown",
    .summary = "the verdict and tables, for a pull request",
    .write = write_markdown,
};
