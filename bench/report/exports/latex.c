/* Bare tabulars that need no package, to be \input into a paper's own table environment. */
#include "bench/report/exports/export.h"
#include "bench/report/exports/tabular.h"
#include "bench/report/overview.h"
#include "bench/support/escape.h"

/* A paper has few solvers and a narrow page, so each solver gets a column. */
static void write_transposed(FILE *out, const table *t)
{
    if (table_rows(t) > 1)
        write_tabular(out, t, (tabular_style){.transposed = true});
}

static bool write_latex(FILE *out, const summary *s, hdx_error *error)
{
    overview o;
    if (!overview_of(&o, s, error))
        return false;
    for (size_t i = 0; i < o.found.count; i++) {
        (void)fputs("% ", out);
        escape_latex(out, o.found.items[i].text);
        (void)putc('\n', out);
    }
    (void)putc('\n', out);
    write_transposed(out, &o.solvers);
    write_transposed(out, &o.comparisons);
    overview_free(&o);
    return true;
}

const exporter latex_export = {
    .name = "latex",
    .summary = "the summary's tables, in LaTeX that needs no package",
    .write = write_latex,
};
