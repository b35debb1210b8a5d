/* A history as one HTML page, in the style of the report's. */
#include "bench/gate/words.h"
#include "bench/history/views.h"
#include "bench/report/page/sections.h"

enum {
    SUBJECT_WIDTH = 200,
};

static bool write_series(const page *pg, const history_view *view, FILE *messages, hdx_error *error)
{
    plot_set wide = {.target = PLOTS_FOR_PAGE};
    plot_set narrow = {.target = PLOTS_FOR_PAGE, .size.width = PHONE_WIDTH};
    document figure = {0};
    gnuplot_status status = GNUPLOT_FAILED;
    if (make_history_plot(&wide, view, error) && make_history_plot(&narrow, view, error) &&
        document_start(&figure, error))
        status = write_figure(figure.out, wide.items[0], narrow.items[0], 0, error);
    if (status == GNUPLOT_DONE && !document_finish(&figure, error))
        status = GNUPLOT_FAILED;
    if (status == GNUPLOT_DONE) {
        (void)fputs(figure.text, pg->out);
    } else if (status == GNUPLOT_ABSENT) {
        (void)fputs("holedox: warning: " GNUPLOT_MISSING ", so the page has no plot\n", messages);
        write_element(pg->out, "p", "There is no plot, because " GNUPLOT_MISSING ".");
    }
    document_free(&figure);
    plot_set_free(&wide);
    plot_set_free(&narrow);
    return status != GNUPLOT_FAILED;
}

static void commit_table(table *t, const history *h)
{
    table_start(
        t,
        (const char *[]){"Commit", "number", "status", "change since the first", "subject", NULL},
        "A skipped commit has the same build as the commit before it. Differences that are "
        "not listed as changes were not confirmed.");
    for (size_t i = 0; i < h->count; i++) {
        const history_commit *commit = &h->commits[i];
        table_add_words(t, short_hash(commit->hash.text).text, NO_SOLVER);
        table_add_tally(t, i, false);
        table_add_words(t, commit_status_names[commit->status], NO_SOLVER);
        table_add_figure(t, readable_change(commit->ratio).text, commit->ratio);
        table_add_words(t, commit->subject, NO_SOLVER);
    }
}

static bool write_and_free(const page *pg, const char *id, table *t, hdx_error *error)
{
    const bool ok = !t->failed || HDX_FAIL_MEMORY(error);
    if (ok)
        write_table(pg, id, t, NULL);
    table_free(t);
    return ok;
}

static bool write_page(const page *pg, const history_view *view, FILE *messages, hdx_error *error)
{
    const history *h = view->history;
    FILE *out = pg->out;
    table changes = {0}, commits = {0};
    write_page_head(out, "holedox history");
    (void)fprintf(out, "<header id=\"top\"><h1>%zu commit%s, from %s to %s</h1></header>\n<main>\n",
                  h->count, plural(h->count), short_hash(h->commits->hash.text).text,
                  short_hash(h->commits[h->count - 1].hash.text).text);
    write_findings(out, &view->notes, FINDING_FAULT, "<div class=\"alarm\" role=\"alert\">",
                   "</div>\n");
    write_element(out, "h2", view->conclusion.message);
    history_change_table(&changes, view, SUBJECT_WIDTH);
    if (!write_and_free(pg, "changes", &changes, error) || !write_series(pg, view, messages, error))
        return false;
    write_findings(out, &view->notes, FINDING_NOTE, "<div class=\"note\">", "</div>\n");
    write_element(out, "h2", "All commits");
    commit_table(&commits, h);
    if (!write_and_free(pg, "commits", &commits, error))
        return false;
    (void)fprintf(out, "</main>\n<script>\n%s</script>\n</body></html>\n", page_js);
    return true;
}

bool save_history_page(const char *path, const history_view *view, FILE *messages, hdx_error *error)
{
    document whole = {0};
    const bool ok = document_start(&whole, error) &&
                    write_page(&(page){.out = whole.out}, view, messages, error) &&
                    document_save(&whole, path, FILE_HTML, error);
    document_free(&whole);
    return ok;
}
