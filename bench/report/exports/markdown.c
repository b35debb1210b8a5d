/* GitHub's dialect, which has tables. */
#include "bench/report/exports/export.h"
#include "bench/report/overview.h"
#include "bench/report/rank_tables.h"
#include "bench/support/escape.h"

static bool write_rankings(FILE *out, const summary *s, hdx_error *error)
{
    table t = {0};
    const bool ok =
        (s->experiment->problem->metric_count == 0 ||
         (own_metric_table(&t, s, error) && table_print(out, &t, STYLE_MARKDOWN, error))) &&
        (s->experiment->solver_count == 1 ||
         (ranking_table(&t, s, error) && table_print(out, &t, STYLE_MARKDOWN, error))) &&
        (!s->options.by ||
         (chosen_table(&t, s, error) && table_print(out, &t, STYLE_MARKDOWN, error)));
    table_free(&t);
    return ok;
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
    (void)putc('\n', out);
    const bool ok =
        table_print(out, &o.solvers, STYLE_MARKDOWN, error) &&
        (o.comparisons.count == 0 || table_print(out, &o.comparisons, STYLE_MARKDOWN, error));
    overview_free(&o);
    return ok && write_rankings(out, s, error);
}

const exporter markdown_export = {
    .name = "markdown",
    .summary = "the verdict and tables, for a pull request",
    .write = write_markdown,
};
