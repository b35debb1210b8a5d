/* Quality against cost with the Pareto front, and quality as time goes on. */
#include <math.h>

#include "bench/report/plots/axis.h"
#include "bench/report/plots/labels.h"
#include "bench/report/plots/sample.h"
#include "bench/report/rank_tables.h"
#include "bench/support/plural.h"

enum {
    MOMENTS = 64,
    MOMENTS_A_MARKER = 8,
};

static const plot_layout layout = {.width = 620, .height = 320, .left = 80, .right = 24, .top = 16};

static void label_quality(plot *p, const summary *s)
{
    size_t instances = 0;
    for (size_t i = 0; i < s->experiment->solver_count; i++)
        if (s->all.solvers[i].quality.instances > instances)
            instances = s->all.solvers[i].quality.instances;
    (void)fprintf(p->script.out, "set ylabel 'Quality on %zu %s%s'\n", instances, summary_noun(s),
                  plural(instances));
}

static bool has_point(const summary *s, size_t solver)
{
    return isfinite(s->all.ranking.entries[solver].score) &&
           !isnan(s->all.solvers[solver].quality.score);
}

/* The front is drawn as steps, since nothing was measured between its points. */
static void write_front(plot *p, const summary *s)
{
    const rank_entry *entries = s->all.ranking.entries;
    (void)fputs("\n\n# the Pareto front, from the cheapest\n", p->data.out);
    for (double passed = -1;;) {
        size_t next = SIZE_MAX;
        for (size_t i = 0; i < s->experiment->solver_count; i++)
            if (has_point(s, i) && s->all.solvers[i].pareto && entries[i].score > passed &&
                (next == SIZE_MAX || entries[i].score < entries[next].score))
                next = i;
        if (next == SIZE_MAX)
            return;
        passed = entries[next].score;
        (void)fprintf(p->data.out, "%zu", next + 1);
        plot_values(p, (const double[]){passed, s->all.solvers[next].quality.score}, 2);
        plot_end_row(p, s->experiment->solvers[next].name);
    }
}

/* Those on the front get the first choice of places. */
static void name_points(plot *p, const summary *s, const log_axis *cost, axis_range quality)
{
    named_point points[EXPERIMENT_MAX_SOLVERS];
    size_t count = 0;
    for (int on_front = 1; on_front >= 0; on_front--)
        for (size_t i = 0; i < s->experiment->solver_count; i++)
            if (has_point(s, i) && s->all.solvers[i].pareto == on_front)
                points[count++] = (named_point){s->experiment->solvers[i].name, solver_colour(i),
                                                axis_share(cost, s->all.ranking.entries[i].score),
                                                (s->all.solvers[i].quality.score - quality.start) /
                                                    (quality.end - quality.start)};
    plot_point_names(p, points, count);
}

static void draw_pareto(plot *p, const summary *s, const log_axis *cost, double least)
{
    FILE *script = p->script.out;
    plot_layout keyed = with_solver_key(s, layout);
    keyed.key_entries++;
    plot_lay_out(p, keyed);
    write_axis(p, 'x', cost);
    name_points(p, s, cost, write_share_axis(p, least, UNIT_SCORE));
    label_quality(p, s);
    const bool is_par2 = s->scale.metric == s->measured.clock;
    plot_axis_label(p, 'x', is_par2 ? "Time (PAR2)" : "Penalised mean of ",
                    is_par2 ? "" : score_name(s), "");
    write_placing(script, cost);
    (void)fputs("# columns: solver, cost, quality, and 1 on the Pareto front\n", p->data.out);
    plot_element(p, 0);
    (void)fputs(
        "data index 1 using (place(2)):3 with steps lc rgb '#777777' dt 2 notitle, \\\n"
        "     data index 1 using (place(2)):3 with points lc rgb '#777777' pt 6 ps 1.9 notitle, "
        "\\\n"
        "     keyentry with linespoints lc rgb '#777777' dt 2 pt 6 ps 1.5 title 'Pareto front'",
        script);
    for (size_t i = 0, row = 0; i < s->experiment->solver_count; i++) {
        if (!has_point(s, i))
            continue;
        const solver_summary *sum = &s->all.solvers[i];
        (void)fprintf(p->data.out, "%zu", i + 1);
        plot_values(
            p, (const double[]){s->all.ranking.entries[i].score, sum->quality.score, sum->pareto},
            3);
        plot_end_row(p, s->experiment->solvers[i].name);
        plot_element(p, ++row);
        (void)fprintf(script, "data index 0 every ::%zu::%zu using (place(2)):3 with points",
                      row - 1, row - 1);
        plot_style(p, i, STYLE_MARKER);
        plot_title(p, s, i);
    }
    write_front(p, s);
}

static bool make_pareto(plot_set *set, const summary *s, hdx_error *error)
{
    log_axis cost = {.unit = metric_is_time(s->scale.metric) ? UNIT_SECONDS : UNIT_COUNT};
    double least = 1;
    bool has_front = false, any_inexact = false;
    for (size_t i = 0; quality_differs(s) && i < s->experiment->solver_count; i++) {
        if (!has_point(s, i))
            continue;
        axis_include(&cost, s->all.ranking.entries[i].score * 0.95);
        axis_include(&cost, s->all.ranking.entries[i].score * 1.05);
        least = fmin(least, s->all.solvers[i].quality.score);
        has_front = has_front || s->all.solvers[i].pareto;
        any_inexact = any_inexact || solver_is_inexact(&s->experiment->solvers[i]);
    }
    if (!has_front || cost.has_negative || (!any_inexact && least == 1))
        return true;
    axis_settle(&cost);
    plot *p = plot_add(set, "pareto", 0, error);
    if (p)
        draw_pareto(p, s, &cost, least - (1 - least) * 0.05);
    return p != NULL;
}

static void draw_anytime(plot *p, const summary *s, const log_axis *time)
{
    plot_lay_out(p, with_solver_key(s, layout));
    write_axis(p, 'x', time);
    write_share_axis(p, 0, UNIT_SCORE);
    label_quality(p, s);
    (void)fprintf(p->script.out, "set xlabel 'Time allowed for each %s'\n", summary_noun(s));
    (void)fputs("# columns: seconds, quality of what the solver had found by then\n", p->data.out);
    double seconds[MOMENTS], scores[MOMENTS];
    for (size_t k = 0; k < MOMENTS; k++)
        seconds[k] = time->start * pow(time->end / time->start, (double)k / (MOMENTS - 1));
    for (size_t i = 0, block = 0; i < s->experiment->solver_count; i++) {
        plot_element(p, i);
        quality_by_time(&s->measured, i, seconds, scores, MOMENTS);
        if (!isnan(scores[0])) {
            (void)fprintf(p->data.out, "# solver %zu", i + 1);
            plot_end_row(p, s->experiment->solvers[i].name);
            for (size_t k = 0; k < MOMENTS; k++)
                (void)fprintf(p->data.out, "%.5g %.6g\n", seconds[k], scores[k]);
            (void)fputs("\n\n", p->data.out);
            plot_curve(p, i, block++, "1:2", "lines", MOMENTS_A_MARKER, i % MOMENTS_A_MARKER);
        }
        plot_key_entry(p, s, i, STYLE_BOTH);
    }
}

/* The axis spans the times at which any solution came. */
static bool make_anytime(plot_set *set, const summary *s, hdx_error *error)
{
    const experiment *e = s->experiment;
    if (!quality_differs(s))
        return true;
    log_axis time = {.unit = UNIT_SECONDS};
    for (size_t i = 0; i < e->run_count; i++) {
        const run_record run = experiment_run(e, i);
        const run_result *made = &run.result;
        if (run.round > 0 || batch_span(e, run.solver) > 1 ||
            !(trial_quality(e, run.instance, run.solver) > 0))
            continue;
        const double end = fmax(metric_figure(made->metrics, s->measured.clock),
                                summary_seconds(s, run.instance, run.solver));
        axis_include(&time, end > 0 ? end : NAN);
        if (made->improvement_count > 0 && made->improvements->ns > 0)
            axis_include(&time, (double)made->improvements->ns / 1e9);
    }
    if (time.high == 0)
        return true;
    axis_settle(&time);
    plot *p = plot_add(set, "anytime", 0, error);
    if (p)
        draw_anytime(p, s, &time);
    return p != NULL;
}

static bool has_costs(const summary *s)
{
    return s->experiment->problem->goal != GOAL_EQUAL;
}

#define QUALITY_NEEDS "an inexact or anytime solver, and some " NOUN " with a solution"

const plot_kind pareto_plot = {
    .title = "Quality against time",
    .link = "Quality",
    .guide =
        "Quality is a mean over the " NOUN "s: 1 for the best solution known, less in proportion "
        "for a worse one, and 0 for none. Up and to the left is better. A ringed solver is on "
        "the Pareto front: no other matches it in both and beats it in one. A solver without "
        "a rank is left out.",
    .needs = QUALITY_NEEDS,
    .make = make_pareto,
    .applies = has_costs,
};

const plot_kind anytime_plot = {
    .title = "Anytime profile",
    .link = "Anytime profile",
    .guide =
        "The quality of what each solver would hold if it were stopped after so long. One that "
        "reports no improvements holds nothing until it ends, and one that ran in batches has "
        "no curve. Higher is better.",
    .needs = QUALITY_NEEDS,
    .make = make_anytime,
    .applies = has_costs,
};
