/* The cactus plot and the performance profile. Both draw each solver's values in rising order. */
#include <ctype.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>

#include "bench/report/plots/axis.h"
#include "bench/report/plots/plot.h"
#include "bench/report/plots/sample.h"
#include "bench/support/plural.h"
#include "support/array.h"
#include "support/error.h"

enum {
    RESOLUTION = 300, /* a point is dropped within this fraction of each axis of the one before */
    MARKERS = 8,
};

static const plot_layout layout = {.width = 620, .height = 350, .left = 80, .right = 24, .top = 16};

typedef struct {
    const summary *summary;
    plot_measure *measure;
    double *values;
    log_axis axis;
    size_t rows[EXPERIMENT_MAX_SOLVERS]; /* of each solver's block of data */
} curves;

static size_t sort_finished(curves *c, size_t solver)
{
    size_t count = 0;
    for (size_t instance = 0; instance < c->summary->experiment->instance_count; instance++) {
        c->values[count] = c->measure(c->summary, instance, solver);
        if (isfinite(c->values[count]))
            count++;
    }
    gsl_sort(c->values, 1, count);
    return count;
}

static void include_all(curves *c)
{
    const experiment *e = c->summary->experiment;
    for (size_t instance = 0; instance < e->instance_count; instance++) {
        for (size_t solver = 0; solver < e->solver_count; solver++) {
            const double value = c->measure(c->summary, instance, solver);
            if (isfinite(value))
                axis_include(&c->axis, value);
        }
    }
}

/* Both ends of a jump are kept, so that thinning does not turn it into a slope. */
static bool stands_apart(const curves *c, size_t kept, size_t next, size_t count)
{
    if (next + 1 == count)
        return true;
    const double rise =
        axis_share(&c->axis, c->values[next + 1]) - axis_share(&c->axis, c->values[kept]);
    return rise * RESOLUTION >= 1 ||
           (next - kept) * RESOLUTION >= c->summary->experiment->instance_count;
}

static void write_curve(plot *p, curves *c, size_t solver, size_t count, bool stepped)
{
    for (size_t i = 0, kept = 0; i < count; i++) {
        if (stepped && i + 1 < count && c->values[i + 1] == c->values[i])
            continue;
        p->points++;
        if (c->rows[solver] > 0 && !stands_apart(c, kept, i, count))
            continue;
        (void)fprintf(p->data.out, "%zu %.5g\n", i + 1, c->values[i]);
        c->rows[solver]++;
        kept = i;
    }
    p->thinning = "no curve moves by more than a few pixels";
    p->drawn += c->rows[solver];
}

/* Writes a block of data for each solver that finished anything. A `stepped` curve rises from the
 * start of the axis and runs on to its end. */
static void write_curves(plot *p, curves *c, bool stepped)
{
    const experiment *e = c->summary->experiment;
    for (size_t solver = 0; solver < e->solver_count; solver++) {
        const size_t count = sort_finished(c, solver);
        if (count == 0)
            continue;
        (void)fprintf(p->data.out, "# solver %zu", solver + 1);
        plot_end_row(p, e->solvers[solver].name);
        if (stepped && c->values[0] > c->axis.start)
            (void)fprintf(p->data.out, "0 %g\n", c->axis.start);
        write_curve(p, c, solver, count, stepped);
        if (stepped)
            (void)fprintf(p->data.out, "%zu %g\n", count, c->axis.end);
        (void)fputs("\n\n", p->data.out);
    }
}

static void draw_curves(plot *p, const curves *c, const char *columns, bool stepped)
{
    size_t block = 0;
    for (size_t solver = 0; solver < c->summary->experiment->solver_count; solver++) {
        const size_t rows = c->rows[solver];
        plot_element(p, solver);
        const size_t stride = rows / MARKERS + 1;
        if (rows)
            plot_curve(p, solver, block++, columns, stepped ? "steps" : "lines", stride,
                       (rows - 1) % stride);
        plot_key_entry(p, c->summary, solver, STYLE_BOTH);
    }
}

static bool hit_time_limit(const experiment *e)
{
    for (size_t i = 0; i < e->run_count; i++)
        if (experiment_run(e, i).result.stop == HDX_STOP_TIME_LIMIT)
            return e->settings.limits.seconds > 0;
    return false;
}

static void draw_cactus(plot *p, curves *c)
{
    const experiment *e = c->summary->experiment;
    const double limit = hit_time_limit(e) ? e->settings.limits.seconds : NAN;
    axis_include(&c->axis, limit);
    axis_settle(&c->axis);
    const char *noun = summary_noun(c->summary);
    (void)fprintf(p->data.out, "# columns: %ss finished, seconds\n", noun);
    write_curves(p, c, false);

    FILE *script = p->script.out;
    write_axis(p, 'y', &c->axis);
    (void)fprintf(
        script,
        "set xrange [0:%zu]\nset format x '%%.0f'\nset xtics %g\n"
        "set xlabel '%c%ss finished, of %zu'\nset ylabel 'Time allowed%s'\n",
        e->instance_count, round_step(fmax(1, (double)e->instance_count * 60 / p->layout.width)),
        toupper(*noun), noun + 1, e->instance_count, p->layout.height < 180 ? "" : " for each");
    if (!isnan(limit))
        (void)fprintf(script,
                      "set arrow from graph 0, first %g to graph 1, first %g nohead dashtype 2 "
                      "linecolor rgb '#777777'\n"
                      "set label 'time limit' at graph 0.01, first %g offset 0, 0.5 "
                      "textcolor rgb '#555555'\n",
                      limit, limit, limit);
    draw_curves(p, c, "1:2", false);
}

static bool all_ran(const summary *s, size_t instance)
{
    for (size_t solver = 0; solver < s->experiment->solver_count; solver++)
        if (!trial_started(experiment_trial(s->experiment, instance, solver)))
            return false;
    return true;
}

static double times_the_best(const summary *s, size_t instance, size_t solver)
{
    double best = INFINITY;
    for (size_t other = 0; other < s->experiment->solver_count; other++)
        best = fmin(best, plotted_seconds(s, instance, other));
    return all_ran(s, instance) ? plotted_seconds(s, instance, solver) / best : NAN;
}

static void draw_profile(plot *p, curves *c)
{
    size_t instances = 0;
    for (size_t i = 0; i < c->summary->experiment->instance_count; i++)
        instances += all_ran(c->summary, i);
    axis_include(&c->axis, c->axis.high * 1.05);
    axis_settle(&c->axis);
    const char *noun = summary_noun(c->summary);
    (void)fprintf(p->data.out, "# columns: %ss, time over the fastest solver's\n", noun);
    write_curves(p, c, true);

    write_axis(p, 'x', &c->axis);
    write_share_axis(p, 0, UNIT_PERCENTAGE);
    (void)fprintf(p->script.out,
                  "total = %zu.0\nset xlabel \"Time over the fastest solver's\"\n"
                  "set ylabel '%s %zu %s%s'\n",
                  instances, p->layout.height < 180 ? "Of" : "Share of the", instances, noun,
                  plural(instances));
    draw_curves(p, c, "2:($1 / total)", true);
}

static bool make_curves(plot_set *set, const char *name, curves c, void draw(plot *, curves *),
                        hdx_error *error)
{
    include_all(&c);
    if (c.axis.high == 0)
        return true;
    c.values = calloc(c.summary->experiment->instance_count + 1, sizeof *c.values);
    if (!c.values)
        return HDX_FAIL_MEMORY(error);
    plot *p = plot_add(set, name, 0, error);
    if (p) {
        plot_lay_out(p, with_solver_key(c.summary, layout));
        draw(p, &c);
    }
    free(c.values);
    return p != NULL;
}

static bool make_cactus(plot_set *set, const summary *s, hdx_error *error)
{
    const curves times = {.summary = s, .measure = plotted_seconds, .axis.unit = UNIT_SECONDS};
    return make_curves(set, "cactus", times, draw_cactus, error);
}

static bool make_profile(plot_set *set, const summary *s, hdx_error *error)
{
    const curves ratios = {.summary = s, .measure = times_the_best, .axis.unit = UNIT_FACTOR};
    return s->experiment->solver_count < 2 ||
           make_curves(set, "profile", ratios, draw_profile, error);
}

const plot_kind cactus_plot = {
    .title = "Cactus plot",
    .link = "Cactus plot",
    .guide = "How many " NOUN "s each solver finishes if each may take so long. Lower and further "
             "right is better.",
    .needs = "a run that finished",
    .make = make_cactus,
};

const plot_kind profile_plot = {
    .title = "Performance profile",
    .link = "Profile",
    .guide =
        "The share of the " NOUN "s that a solver finished within a factor of the fastest "
        "solver on that " NOUN ". At the left is how often it was the fastest, and at the right "
        "how often it finished. Higher is better.",
    .needs = "two solvers, and a run that finished",
    .make = make_profile,
};
