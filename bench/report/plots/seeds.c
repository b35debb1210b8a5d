/* The run-time distribution of each randomised solver. */
#include <gsl/gsl_sort_double.h>

#include "bench/report/plots/axis.h"
#include "support/error.h"

enum {
    MOST_STEPS = 300, /* of a curve */
    MARKERS = 8,
};

static const plot_layout layout = {.width = 620, .height = 350, .left = 80, .right = 24, .top = 16};

/* A share of a batch's time is no run's time. */
static bool is_drawn(const solver_record *who)
{
    return who->randomised && who->batch <= 1;
}

static bool has_randomised_solver(const summary *s)
{
    for (size_t solver = 0; solver < s->experiment->solver_count; solver++)
        if (s->experiment->solvers[solver].randomised)
            return true;
    return false;
}

/* Fills `times` with those of the solver's runs that finished, in rising order. */
static size_t sort_times(const summary *s, size_t solver, double *times, size_t *runs)
{
    const experiment *e = s->experiment;
    size_t count = 0;
    *runs = 0;
    for (size_t instance = 0; is_drawn(&e->solvers[solver]) && instance < e->instance_count;
         instance++)
        for (uint32_t link = experiment_last_run(e, instance, solver); link != 0; ++*runs) {
            const run_record run = experiment_run(e, link - 1);
            if (run_finished(experiment_run_outcome(e, &run)))
                times[count++] = metric_figure(run.result.metrics, s->measured.clock);
            link = run.previous;
        }
    gsl_sort(times, 1, count);
    return count;
}

/* Gives its rows. */
static size_t write_curve(plot *p, const log_axis *axis, const double *times, size_t count,
                          size_t runs)
{
    const size_t stride = count / MOST_STEPS + 1;
    size_t rows = 2;
    (void)fprintf(p->data.out, "%g 0\n", axis->start);
    for (size_t i = (count - 1) % stride; i < count; i += stride, rows++)
        (void)fprintf(p->data.out, "%.5g %.5g\n", fmax(times[i], axis->start),
                      (double)(i + 1) / (double)runs);
    (void)fprintf(p->data.out, "%g %.5g\n\n\n", axis->end, (double)count / (double)runs);
    p->points += count;
    p->drawn += rows - 2;
    p->thinning = "no curve moves by more than a few pixels";
    return rows;
}

static void draw(plot *p, const summary *s, log_axis *axis, double *times)
{
    const experiment *e = s->experiment;
    plot_layout keyed = with_solver_key(s, layout);
    for (size_t solver = 0; solver < e->solver_count; solver++)
        keyed.key_entries -= !is_drawn(&e->solvers[solver]);
    plot_lay_out(p, keyed);
    axis_settle(axis);
    write_axis(p, 'x', axis);
    write_share_axis(p, 0, UNIT_PERCENTAGE);
    (void)fputs("set xlabel 'Time allowed'\nset ylabel 'Runs finished'\n", p->script.out);
    (void)fputs("# columns: seconds, share of the runs\n", p->data.out);
    for (size_t solver = 0, elements = 0, block = 0, runs; solver < e->solver_count; solver++) {
        if (!is_drawn(&e->solvers[solver]))
            continue;
        plot_element(p, elements++);
        const size_t count = sort_times(s, solver, times, &runs);
        if (count > 0) {
            (void)fprintf(p->data.out, "# solver %zu", solver + 1);
            plot_end_row(p, e->solvers[solver].name);
            plot_curve(p, solver, block++, "1:2", "steps",
                       write_curve(p, axis, times, count, runs) / MARKERS + 1, 1);
        }
        plot_key_entry(p, s, solver, STYLE_BOTH);
    }
}

static bool make_seeds(plot_set *set, const summary *s, hdx_error *error)
{
    double *times = calloc(s->experiment->run_count + 1, sizeof *times);
    if (!times)
        return HDX_FAIL_MEMORY(error);
    log_axis axis = {.unit = UNIT_SECONDS};
    for (size_t solver = 0, runs; solver < s->experiment->solver_count; solver++)
        for (size_t i = sort_times(s, solver, times, &runs); i-- > 0;)
            axis_include(&axis, times[i]);
    plot *p = axis.high > 0 ? plot_add(set, "seeds", 0, error) : NULL;
    if (p)
        draw(p, s, &axis, times);
    free(times);
    return p || axis.high == 0;
}

const plot_kind seeds_plot = {
    .title = "Run times over seeds",
    .link = "Seeds",
    .guide = "The share of a randomised solver's runs, over all seeds and " NOUN
             "s, that finish within each time. "
             "A curve ends at the solver's success rate. Higher and further left is better.",
    .needs = "a finished run of a randomised solver that was not run in batches",
    .make = make_seeds,
    .applies = has_randomised_solver,
};
