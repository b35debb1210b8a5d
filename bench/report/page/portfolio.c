/* The section on combining solvers. */
#include "bench/report/page/sections.h"
#include "bench/report/portfolio_view.h"

/* Unless it is asked for, the learning may not be what makes a page slow. */
enum {
    MOST_INSTANCES = 10000,
    MOST_WORK = 10000000,     /* instances times solvers times attributes: a few seconds */
    MOST_COMPUTED = 50000000, /* the instances' sizes times the computed attributes */
};

static bool is_quick(const experiment *e)
{
    size_t attributes = 0, computed = 0;
    for (; experiment_attribute(e, attributes).name; attributes++)
        computed += experiment_attribute(e, attributes).computed;
    if (e->instance_count > MOST_INSTANCES ||
        e->instance_count * e->solver_count * attributes > MOST_WORK)
        return false;
    double size = 0;
    for (size_t instance = 0; instance < e->instance_count; instance++)
        size += experiment_facts(e, instance).size;
    return size * (double)computed <= MOST_COMPUTED;
}

static bool write_view(const page *pg, const portfolio *p, hdx_error *error)
{
    portfolio_view view;
    const bool ok = portfolio_view_of(&view, p, error);
    if (ok) {
        write_findings(pg->out, &view.gap, FINDING_VERDICT, "<div>", "</div>\n");
        write_table(pg, "contributions", &view.contributions, NULL);
        write_findings(pg->out, &view.schedule, FINDING_VERDICT,
                       "<div class=\"verdict\" id=\"schedule\">", "</div>\n");
        write_findings(pg->out, &view.selector, FINDING_VERDICT,
                       "<div class=\"verdict\" id=\"selector\">", "</div>\n");
        for (size_t i = 0; i < view.rules.count; i++) {
            (void)fputs(i == 0 ? "<ol id=\"rules\">" : "", pg->out);
            write_element(pg->out, "li", view.rules.items[i].text);
            (void)fputs(i + 1 == view.rules.count ? "</ol>\n" : "\n", pg->out);
        }
        write_findings(pg->out, &view.method, FINDING_VERDICT, "<div class=\"note\">", "</div>\n");
    }
    portfolio_view_free(&view);
    return ok;
}

bool write_portfolio(const page *pg, hdx_error *error)
{
    const summary *s = pg->summary;
    if (s->all.ranking.ranked < 2 || !portfolio_is_possible(s, &(hdx_error){0}))
        return true;
    write_heading(pg, "portfolio", "Portfolio: combining the solvers", "Portfolio");
    if (pg->request->portfolio)
        return write_view(pg, pg->request->portfolio, error);
    if (!is_quick(s->experiment)) {
        (void)fputs(
            "<p class=\"note\">For results as large as these, this section is filled in only "
            "by <code>holedox report --portfolio --html FILE</code>.</p>\n",
            pg->out);
        return true;
    }
    portfolio p;
    const bool ok = portfolio_compute(&p, s, error) && write_view(pg, &p, error);
    portfolio_free(&p);
    return ok;
}
