/* The page's sections of plots that gnuplot draws. */
#include "bench/report/page/sections.h"

enum {
    MOST_PLOT_BYTES = 2500000,
};

typedef struct {
    plot_set wide, narrow; /* the same plots */
    size_t left_out;
} page_plots;

static size_t end_of_kind(const plot_set *set, size_t first, const plot_kind *kind)
{
    while (first < set->count && set->items[first]->kind == kind)
        first++;
    return first;
}

/* A kind with no plot is named in one list afterwards, rather than under an empty heading. */
static void list_missing_plots(FILE *out, const summary *s, const plot_set *set)
{
    bool any = false;
    for (size_t i = 0, first = 0, end; plot_kind_at(i); i++, first = end) {
        const plot_kind *kind = plot_kind_at(i);
        end = end_of_kind(set, first, kind);
        if (end > first || !kind->guide || !plot_kind_applies(kind, s))
            continue;
        if (!any)
            (void)fprintf(out,
                          "<details class=\"note\"%s><summary>Plots that these results have "
                          "no data for</summary><ul>\n",
                          set->count ? "" : " open");
        (void)fprintf(out, "<li>%s: needs ", kind->title);
        write_with_noun(out, kind->needs, summary_noun(s));
        (void)fputs(".</li>\n", out);
        any = true;
    }
    (void)fputs(any ? "</ul></details>\n" : "", out);
}

static gnuplot_status write_figures(const page *pg, page_plots *plots, hdx_error *error)
{
    const plot_set *set = &plots->wide;
    const long start = ftell(pg->out);
    gnuplot_status status = GNUPLOT_DONE;
    for (size_t first = 0, end; first < set->count && status == GNUPLOT_DONE; first = end) {
        const plot_kind *kind = set->items[first]->kind;
        end = end_of_kind(set, first, kind);
        for (size_t i = first; i < end && status == GNUPLOT_DONE; i++) {
            if (i > first && ftell(pg->out) - start > MOST_PLOT_BYTES) {
                plots->left_out++;
                continue;
            }
            document figure;
            status = GNUPLOT_FAILED;
            if (document_start(&figure, error))
                status = write_figure(figure.out, set->items[i], plots->narrow.items[i], i, error);
            if (status == GNUPLOT_DONE && !document_finish(&figure, error))
                status = GNUPLOT_FAILED;
            if (status == GNUPLOT_DONE && i == first) {
                char id[sizeof "about-" + sizeof set->items[i]->name];
                (void)snprintf(id, sizeof id, "about-%s", set->items[i]->name);
                write_heading(pg, id, kind->title, kind->link);
                (void)fputs("<p class=\"note\">", pg->out);
                write_with_noun(pg->out, kind->guide, summary_noun(pg->summary));
                (void)fputs("</p>\n<div class=\"tabbed\">", pg->out);
            }
            if (status == GNUPLOT_DONE)
                (void)fputs(figure.text, pg->out);
            document_free(&figure);
        }
        (void)fputs(status == GNUPLOT_DONE ? "</div>\n" : "", pg->out);
    }
    return status;
}

static void say_left_out(FILE *out, const page_plots *plots)
{
    if (plots->left_out)
        (void)fprintf(out,
                      "<p class=\"note\">Thinned to %zu of %zu plots; <code>--plots</code> writes "
                      "them all.</p>\n",
                      plots->wide.count - plots->left_out, plots->wide.count);
    if (plots->wide.sweeps_left_out)
        (void)fprintf(out, "<p class=\"note\">" SWEEPS_LEFT_OUT ".</p>\n",
                      plots->wide.sweeps_left_out);
}

bool write_plots(const page *pg, FILE *messages, hdx_error *error)
{
    page_plots plots = {.wide = {.target = PLOTS_FOR_PAGE, .columns = &pg->columns}};
    plots.narrow = plots.wide;
    plots.narrow.size.width = PHONE_WIDTH;
    const bool made = make_plots(&plots.wide, pg->summary, error) &&
                      make_plots(&plots.narrow, pg->summary, error);
    const gnuplot_status status = made ? write_figures(pg, &plots, error) : GNUPLOT_FAILED;
    if (status == GNUPLOT_ABSENT || plots.wide.count == 0)
        write_heading(pg, "plots", "Plots", "Plots");
    if (status == GNUPLOT_ABSENT) {
        (void)fputs("holedox: warning: " GNUPLOT_MISSING ", so the page lacks most plots\n",
                    messages);
        write_element(pg->out, "p", "There are no other plots, because " GNUPLOT_MISSING ".");
    } else {
        say_left_out(pg->out, &plots);
        list_missing_plots(pg->out, pg->summary, &plots.wide);
    }
    plot_set_free(&plots.wide);
    plot_set_free(&plots.narrow);
    return status != GNUPLOT_FAILED;
}
