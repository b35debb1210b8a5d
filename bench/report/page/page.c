#include "bench/report/page/page.h"

#include "bench/report/overview.h"
#include "bench/report/page/sections.h"
#include "bench/report/plots/sample.h"
#include "bench/support/escape.h"
#include "support/array.h"

enum {
    MOST_BREAKDOWN_ROWS = 1000,
    PAGE_BYTES = 9700000,
    LEAST_DATA_BYTES = 1000000,
};

static void write_explorer(const page *pg)
{
    write_heading(pg, "explore", "Explore", "Explore");
    write_with_noun(
        pg->out,
        "<p class=\"note\">Each " NOUN " is a point and a row, and either opens it. Below the "
        "diagonal, the second solver has the lower figure. Hollow points on the border did not "
        "finish (DNF). The rows start with any faults, and then the hardest.</p>\n"
        "<div id=\"explorer\"><noscript>This section needs JavaScript.</noscript></div>\n",
        summary_noun(pg->summary));
}

/* The table of solvers has the times and the nodes. */
static bool write_other_metrics(const page *pg, hdx_error *error)
{
    const summary *s = pg->summary;
    hdx_metric metrics[MOST_METRICS];
    size_t count = 0;
    for (size_t i = 0, all = plotted_metrics(s, metrics); i < all; i++)
        if (metrics[i] != s->measured.clock && metrics[i] != HDX_METRIC_EXPANDED)
            metrics[count++] = metrics[i];
    if (count == 0)
        return true;
    table t = {.columns = 1 + count,
               .note = "Each is a total over what the solver finished, or for a peak the highest."};
    table_add(&t, "Solver");
    for (size_t i = 0; i < count; i++)
        table_add(&t, metric_title(s, metrics[i]));
    for (size_t solver = 0; solver < s->experiment->solver_count; solver++) {
        table_add_words(&t, s->experiment->solvers[solver].name, solver);
        for (size_t i = 0; i < count; i++) {
            const bool is_bytes =
                problem_metric(s->experiment->problem, metrics[i]).unit == HDX_UNIT_BYTES;
            table_add_as(&t,
                         metric_is_time(metrics[i]) ? readable_seconds
                         : is_bytes                 ? readable_bytes
                                                    : readable_count,
                         metric_figure(s->all.solvers[solver].metrics, metrics[i]));
        }
    }
    const bool ok = !t.failed || HDX_FAIL_MEMORY(error);
    if (ok)
        write_table(pg, "metrics", &t, NULL);
    table_free(&t);
    return ok;
}

static bool write_details(const page *pg, const overview *o, hdx_error *error)
{
    const summary *s = pg->summary;
    write_heading(pg, "summary", "Details", "Details");
    write_table(pg, "solvers", &o->solvers, NULL);
    if (!write_other_metrics(pg, error))
        return false;
    write_findings(pg->out, &o->found, FINDING_VERDICT, "<div class=\"verdict\" id=\"verdict\">",
                   "</div>\n");
    write_table(pg, "comparisons", &o->comparisons, NULL);

    const size_t most = MOST_BREAKDOWN_ROWS / s->experiment->solver_count;
    table t = {0};
    const bool ok = family_table(&t, s, most, error);
    if (ok && s->by[BY_FAMILY].count > 1) {
        (void)fputs("<h3 id=\"breakdown\">By family</h3>\n", pg->out);
        write_table(pg, "families", &t, NULL);
    }
    say_rows_left_out(pg->out, most, s->by[BY_FAMILY].count);
    table_free(&t);
    return ok;
}

void write_page_head(FILE *out, const char *title)
{
    (void)fprintf(out,
                  "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                  "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
                  "<link rel=\"icon\" href=\"data:,\">\n<title>%s</title>\n"
                  "<style>\n%s</style></head>\n<body>\n",
                  title, page_css);
}

static void write_top(FILE *out, const summary *s, const findings *found)
{
    const experiment *e = s->experiment;
    const bool faulty = found->count > 0 && found->items->kind == FINDING_FAULT;
    write_page_head(out, faulty ? "FAULTS: holedox report" : "holedox report");
    (void)fprintf(out, "<header id=\"top\"><h1>%zu solver%s on %zu %s%s%s", e->solver_count,
                  plural(e->solver_count), e->instance_count,
                  results_hold_instances(e) ? "snake " : "", summary_noun(s),
                  plural(e->instance_count));
    if (e->problem->imported) {
        (void)fputs(", imported", out);
    } else if (!results_hold_instances(e)) {
        (void)fputs(" of ", out);
        write_element(out, "code", e->problem->name);
    }
    if (s->options.selection)
        write_element(out, "small", s->options.selection);
    (void)fputs("</h1></header>\n", out);
}

/* The parts that are written apart, since what comes first depends on what comes later. */
enum {
    CONTENTS,
    OPENING,
    THINNING,
    REST,
    DATA,
    PARTS,
};

static bool write_parts(page *pg, document *parts, const overview *o, FILE *messages,
                        hdx_error *error)
{
    pg->contents = parts[CONTENTS].out;
    pg->out = parts[OPENING].out;
    write_findings(pg->out, &o->found, FINDING_FAULT, "<div class=\"alarm\" role=\"alert\">",
                   pg->faulty ? "<a href=\"#faults\">See the faults</a></div>\n" : "</div>\n");
    if (!write_ranking(pg, &o->found, error))
        return false;
    write_explorer(pg);
    pg->out = parts[REST].out;
    if (!write_plots(pg, messages, error) || !write_portfolio(pg, error) ||
        !write_details(pg, o, error))
        return false;
    write_faults(pg);
    write_hardest(pg);
    if (!write_provenance(pg, error))
        return false;
    const long left = PAGE_BYTES - ftell(parts[OPENING].out) - ftell(parts[REST].out);
    return write_data(pg, parts[DATA].out, parts[THINNING].out,
                      (size_t)HDX_MAX(left, LEAST_DATA_BYTES), error);
}

static bool write_page(FILE *out, page *pg, FILE *messages, hdx_error *error)
{
    overview o;
    if (!overview_of(&o, pg->summary, error))
        return false;
    document parts[PARTS] = {0};
    bool ok = true;
    for (size_t i = 0; i < PARTS; i++)
        ok = ok && document_start(&parts[i], error);
    ok = ok && write_parts(pg, parts, &o, messages, error);
    for (size_t i = 0; i < PARTS; i++)
        ok = ok && document_finish(&parts[i], error);
    if (ok) {
        write_top(out, pg->summary, &o.found);
        (void)fprintf(out,
                      "<nav aria-label=\"Contents\">\n%s</nav>\n<main>\n%s%s%s</main>\n"
                      "<dialog id=\"instance\" aria-labelledby=\"instance-name\"></dialog>\n"
                      "%s<script>\n%s%s</script>\n</body></html>\n",
                      parts[CONTENTS].text, parts[OPENING].text, parts[THINNING].text,
                      parts[REST].text, parts[DATA].text, page_js, explore_js);
    }
    for (size_t i = 0; i < PARTS; i++)
        document_free(&parts[i]);
    overview_free(&o);
    return ok;
}

bool save_report_page(const page_request *request, const summary *s, FILE *messages,
                      hdx_error *error)
{
    page pg = {.request = request, .summary = s};
    document whole = {0};
    const bool ok = instance_columns_fill(&pg.columns, &s->measured, error) &&
                    order_instances(&pg, error) && document_start(&whole, error) &&
                    write_page(whole.out, &pg, messages, error) &&
                    document_save(&whole, request->path, FILE_HTML, error);
    document_free(&whole);
    instance_columns_free(&pg.columns);
    free(pg.order);
    free(pg.first_fault);
    free(pg.next_fault);
    return ok;
}
