/* A forest plot: each solver's two speed-ups over the baseline, the typical one with its interval.
 */
#include <math.h>

#include "bench/report/plots/axis.h"
#include "bench/report/plots/plot.h"
#include "bench/report/units.h"
#include "support/array.h"

enum {
    ROW_HEIGHT = 42,
    FIGURES_WIDTH = 190,
};

#define ROW_SPREAD 0.19

static const struct {
    const char *title;
    const char *style;
    int marker;
} measures[] = {{"typical, with 95% interval", "1:2:3:4:5 with xerrorbars", 7},
                {"total time", "1:2:5 with points", 6}};

static estimate speedup_of(const comparison *c, size_t measure)
{
    return estimate_inverse(measure ? (estimate){c->time.total, NAN, NAN} : c->time.typical);
}

/* An interval that is missing, or has no upper end, is left to the figures beside it. */
static double drawn_end(double end, double value)
{
    return isfinite(end) && end > 0 ? end : value;
}

static void write_row(plot *p, const summary *s, size_t row)
{
    const comparison *c = &s->all.comparisons[row];
    const char *name = s->experiment->solvers[c->solver].name;
    const bool has_figures = p->layout.right == FIGURES_WIDTH;
    plot_row_label(p, row, name);
    if (c->time.pairs == 0)
        (void)fprintf(p->script.out,
                      "set label 'none finished by both' at graph %d, first %g offset 1, 0\n",
                      has_figures, (double)row * p->row_pitch);
    for (size_t measure = 0; c->time.pairs > 0 && measure < HDX_COUNT_OF(measures); measure++) {
        const estimate e = speedup_of(c, measure);
        const double y = (double)row * p->row_pitch + (measure ? ROW_SPREAD : -ROW_SPREAD);
        (void)fprintf(p->data.out, "%.5g %g %.5g %.5g 0x%s", e.value, y, drawn_end(e.low, e.value),
                      drawn_end(e.high, e.value), solver_colour(c->solver) + 1);
        plot_end_row(p, name);
        if (has_figures)
            (void)fprintf(p->script.out, "set label '%s' at graph 1, first %g offset 1, 0\n",
                          readable_estimate(e).text, y);
    }
}

static void draw_speedups(plot *p, const summary *s, const log_axis *axis)
{
    const size_t rows = s->experiment->solver_count - 1;
    plot_layout layout = {.width = 400,
                          .height = (int)rows * ROW_HEIGHT + 12,
                          .top = 12,
                          .right = FIGURES_WIDTH,
                          .key_entries = HDX_COUNT_OF(measures),
                          .key_entry = plot_text_width(measures[0].title)};
    for (size_t i = 0; i < s->experiment->solver_count; i++)
        layout.left = HDX_MAX(layout.left, plot_text_width(s->experiment->solvers[i].name));
    plot_lay_out_rows(p, layout, rows);

    FILE *script = p->script.out;
    write_axis(p, 'x', axis);
    (void)fputs("unset ytics\nset border 1\nset errorbars 0.7\n"
                "set arrow from first 1, graph 0 to first 1, graph 1 nohead dashtype 2 "
                "linecolor rgb '#555555'\n# The data has two lines a solver.\n",
                script);
    plot_axis_label(p, 'x', "Speed-up over ", s->experiment->solvers[s->baseline].name, "");
    (void)fputs("# columns: speed-up, height, low, high, colour\n", p->data.out);
    for (size_t row = 0; row < rows; row++)
        write_row(p, s, row);
    for (size_t i = 0; i < HDX_COUNT_OF(measures); i++) {
        plot_element(p, i);
        (void)fprintf(script,
                      "data every 2::%zu using %s lc rgb variable lw 1.6 "
                      "pt %d ps 0.9 notitle, \\\n"
                      "     keyentry with points lc rgb '#555555' lw 1.6 pt %d ps 0.9 title '%s'",
                      i, measures[i].style, measures[i].marker, measures[i].marker,
                      measures[i].title);
    }
}

static bool make_speedups(plot_set *set, const summary *s, hdx_error *error)
{
    log_axis axis = {.unit = UNIT_FACTOR};
    for (size_t row = 0; row + 1 < s->experiment->solver_count; row++) {
        for (size_t measure = 0; measure < HDX_COUNT_OF(measures); measure++) {
            const estimate e = speedup_of(&s->all.comparisons[row], measure);
            axis_include(&axis, drawn_end(e.low, e.value));
            axis_include(&axis, drawn_end(e.high, e.value));
        }
    }
    if (axis.high == 0)
        return true;
    axis_include(&axis, 0.99);
    axis_include(&axis, 1.01);
    axis_settle(&axis);
    plot *p = plot_add(set, "speedup", 0, error);
    if (p)
        draw_speedups(p, s, &axis);
    return p != NULL;
}

const plot_kind speedup_plot = {
    .title = "Speed-ups",
    .link = "Speed-ups",
    .guide = "Over the " NOUN "s that both the solver and the baseline finished. The typical "
             "speed-up is the geometric mean; that of the total time is decided by the hardest "
             "of them. Right of the dashed line takes less time than the baseline, which for an "
             "inexact solver says nothing of its quality.",
    .needs = "some " NOUN " that both the baseline and another solver finished",
    .make = make_speedups,
};
