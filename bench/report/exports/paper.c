/* Tables for a paper: narrow, with one unit in a column and the best in bold. */
#include <string.h>

#include "bench/report/exports/export.h"
#include "bench/report/exports/tabular.h"
#include "bench/report/rank_tables.h"
#include "support/array.h"

typedef enum {
    MEASURE_FINISHED,
    MEASURE_SCORE,
    MEASURE_QUALITY,
    MEASURE_COUNT,
} measure;

/* NAN for a solver without a rank, whose figures must not compete. */
static double figure_of(const group_summary *g, size_t solver, measure which)
{
    const rank_entry *entry = &g->ranking.entries[solver];
    if (entry->status != RANKED)
        return NAN;
    if (which == MEASURE_QUALITY)
        return g->solvers[solver].quality.score;
    return which == MEASURE_SCORE ? entry->score : (double)entry->finished;
}

typedef struct {
    double size;
    const char *name;
} unit;

/* The largest in which the geometric middle of the scores, in these groups, is at least 1. */
static unit unit_for(const summary *s, const group_summary *groups, size_t count)
{
    static const unit units[][4] = {
        [HDX_UNIT_COUNT] = {{1, ""},
                            {1e3, " (thousands)"},
                            {1e6, " (millions)"},
                            {1e9, " (billions)"}},
        [HDX_UNIT_BYTES] = {{1, " (B)"},
                            {0x1p10, " (KiB)"},
                            {0x1p20, " (MiB)"},
                            {0x1p30, " (GiB)"}},
        [HDX_UNIT_NANOSECONDS] = {{1e-9, " (ns)"},
                                  {1e-6, " (\u00b5s)"},
                                  {1e-3, " (ms)"},
                                  {1, " (s)"}},
    };
    double least = NAN, most = NAN;
    for (const group_summary *g = groups; g < groups + count; g++)
        for (size_t solver = 0; solver < s->experiment->solver_count; solver++) {
            const double score = fabs(figure_of(g, solver, MEASURE_SCORE));
            least = score > 0 ? fmin(least, score) : least;
            most = fmax(most, score);
        }
    const unit *choices = units[summary_metric(s).unit];
    size_t chosen = 0;
    while (chosen + 1 < HDX_COUNT_OF(*units) && sqrt(least * most) >= choices[chosen + 1].size)
        chosen++;
    return choices[chosen];
}

static void add_measure(table *t, const summary *s, const group_summary *g, size_t solver,
                        measure which, unit in)
{
    const double value = figure_of(g, solver, which);
    bool best = !isnan(value) && g->ranking.ranked > 1 && (which == MEASURE_SCORE || value > 0);
    for (size_t other = 0; other < s->experiment->solver_count; other++) {
        const double rival = figure_of(g, other, which);
        if (which == MEASURE_SCORE ? rival < value : rival > value)
            best = false;
        /* Times of different days decide nothing. */
        if (which == MEASURE_SCORE && !isnan(rival) && metric_is_time(s->scale.metric) &&
            !times_are_comparable(s->experiment, solver, other))
            best = false;
    }
    readable shown =
        which == MEASURE_SCORE ? readable_decimal(value / in.size) : readable_quality(value);
    if (which == MEASURE_FINISHED && !isnan(value))
        (void)snprintf(shown.text, sizeof shown.text, "%.0f", value);
    table_add_cell(t, (table_cell){shown.text, .value = value, .solver = NO_SOLVER, .bold = best});
}

static void add_measure_name(table *t, const summary *s, measure which, unit in)
{
    if (which == MEASURE_SCORE)
        table_addf(t, "%s%s", score_name(s), in.name);
    else
        table_add(t, which == MEASURE_FINISHED ? "Finished" : "Quality");
}

static measure measures_shown(const summary *s)
{
    return reports_quality(s) ? MEASURE_COUNT : MEASURE_QUALITY;
}

/* A row for each solver: by rank, or by the option of --by. */
static table solver_rows(const summary *s)
{
    const ranking *r = &s->all.ranking;
    const unit in = unit_for(s, &s->all, 1);
    size_t swept[EXPERIMENT_MAX_SOLVERS];
    const size_t rows = s->by_option ? option_order(s, swept) : r->solver_count;
    const solver_column first[] = {COLUMN_SOLVER, s->by_option ? COLUMN_OPTION : COLUMN_PLACE,
                                   COLUMN_INSTANCES};
    table t = {0};
    explain_score(&t, s);
    table_explain(&t, "The best is in bold.");
    if (!s->by_option)
        explain_stars(&t, r);
    if (s->answers[ANSWERS_CHECKER_FAILED] > 0)
        table_explain(&t, "The CHECKER FAILED on %s, whose answers may be wrong.",
                      counted(s->answers[ANSWERS_CHECKER_FAILED], summary_noun(s)).text);
    for (size_t column = 0; column < HDX_COUNT_OF(first); column++)
        add_solver_heading(&t, s, first[column]);
    for (measure which = 0; which < measures_shown(s); which++)
        add_measure_name(&t, s, which, in);
    t.columns = t.count;
    for (size_t i = 0; i < rows; i++) {
        const size_t solver = s->by_option ? swept[i] : r->order[i];
        for (size_t column = 0; column < HDX_COUNT_OF(first); column++)
            add_solver_cell(&t, s, solver, first[column]);
        for (measure which = 0; which < measures_shown(s); which++)
            add_measure(&t, s, &s->all, solver, which, in);
    }
    return t;
}

static const breakdown *grouping_shown(const summary *s)
{
    return &s->by[s->by[BY_CHOSEN].count > 0 ? BY_CHOSEN : BY_FAMILY];
}

/* A row for each family, or each value of --by, and one for all the instances. */
static table group_rows(const summary *s, measure which)
{
    const breakdown *b = grouping_shown(s);
    const ranking *r = &s->all.ranking;
    const unit in = unit_for(s, b->groups, b->count);
    table t = {.columns = 2 + r->solver_count, .note = "The best of each row is in bold."};
    if (which == MEASURE_SCORE)
        table_addf(&t, "%s%s by %s", score_name(s), in.name, b->key.name);
    else
        table_addf(&t, "%s by %s", which == MEASURE_FINISHED ? "Finished" : "Quality", b->key.name);
    add_solver_heading(&t, s, COLUMN_INSTANCES);
    for (size_t i = 0; i < r->solver_count; i++)
        table_add(&t, s->experiment->solvers[r->order[i]].name);
    for (size_t row = 0; row <= b->count; row++) {
        const group_summary *g = row < b->count ? &b->groups[row] : &s->all;
        table_add_words(&t, g->name, NO_SOLVER);
        table_add_tally(&t, g->ranking.instances, false);
        for (size_t i = 0; i < r->solver_count; i++)
            add_measure(&t, s, g, r->order[i], which, in);
    }
    return t;
}

/* Each prints a table and frees it. A `summed` one ends with a row for all the instances. */
typedef bool table_writer(FILE *out, table *t, bool summed, hdx_error *error);

static bool write_markdown_table(FILE *out, table *t, bool summed, hdx_error *error)
{
    (void)summed;
    if (!t->failed)
        return table_print(out, t, STYLE_MARKDOWN, error);
    table_free(t);
    return HDX_FAIL_MEMORY(error);
}

static bool write_booktabs(FILE *out, table *t, bool summed, hdx_error *error)
{
    const bool ok = !t->failed;
    if (ok)
        write_tabular(out, t, (tabular_style){.booktabs = true, .summed = summed});
    table_free(t);
    return ok || HDX_FAIL_MEMORY(error);
}

static bool write_tables(FILE *out, const summary *s, table_writer *write, hdx_error *error)
{
    table t = solver_rows(s);
    bool ok = write(out, &t, false, error);
    const breakdown *b = grouping_shown(s);
    const bool grouped = b->count != 1 || strcmp(b->groups->name, NO_VALUE) != 0;
    for (measure which = 0; ok && grouped && which < measures_shown(s); which++) {
        t = group_rows(s, which);
        ok = write(out, &t, true, error);
    }
    return ok;
}

static bool write_paper_latex(FILE *out, const summary *s, hdx_error *error)
{
    return write_tables(out, s, write_booktabs, error);
}

static bool write_paper_markdown(FILE *out, const summary *s, hdx_error *error)
{
    return write_tables(out, s, write_markdown_table, error);
}

const exporter paper_latex_export = {
    .name = "paper-latex",
    .summary = "place, coverage and time by family, in LaTeX with booktabs",
    .write = write_paper_latex,
};

const exporter paper_markdown_export = {
    .name = "paper-markdown",
    .summary = "the same tables in Markdown",
    .write = write_paper_markdown,
};
