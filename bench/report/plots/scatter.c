/* Each solver against the baseline, a point for each instance. */
#include <math.h>
#include <string.h>

#include "bench/report/plots/axis.h"
#include "bench/report/plots/plot.h"
#include "bench/report/plots/sample.h"
#include "support/array.h"

enum {
    MOST_POINTS = 2000, /* in one plot */
    FINEST_GRID = 256,
};

typedef struct {
    const summary *summary;
    hdx_metric metric;
    size_t solver;
    log_axis axis; /* both are the same, so that the diagonal is a tie */
    size_t points;
} scatter;

static bool point_of(const scatter *sc, size_t instance, double *x, double *y)
{
    *x = plotted_metric(sc->summary, instance, sc->summary->baseline, sc->metric);
    *y = plotted_metric(sc->summary, instance, sc->solver, sc->metric);
    return !isnan(*x) && !isnan(*y);
}

/* Thinning keeps the first point in each square of a grid, so that it loses no outlier. The far
 * borders have squares of their own. */
typedef struct {
    size_t side; /* 0 keeps every point */
    bool taken[FINEST_GRID + 1][FINEST_GRID + 1];
} sieve;

static void sieve_reset(sieve *grid, size_t side)
{
    memset(grid, 0, sizeof *grid);
    grid->side = side;
}

static bool sieve_keeps(sieve *grid, const log_axis *axis, double x, double y)
{
    bool *taken = &grid->taken[(size_t)(axis_share(axis, x) * (double)grid->side)]
                              [(size_t)(axis_share(axis, y) * (double)grid->side)];
    const bool kept = grid->side == 0 || !*taken;
    *taken = true;
    return kept;
}

static size_t finest_side(const scatter *sc, sieve *grid)
{
    if (sc->points <= MOST_POINTS)
        return 0;
    for (size_t side = FINEST_GRID;; side = side * 5 / 6) {
        sieve_reset(grid, side);
        size_t kept = 0;
        double x, y;
        for (size_t i = 0; i < sc->summary->experiment->instance_count && kept <= MOST_POINTS; i++)
            kept += point_of(sc, i, &x, &y) && sieve_keeps(grid, &sc->axis, x, y);
        if (kept <= MOST_POINTS)
            return side;
    }
}

/* Gives whether there were any. */
static bool write_points(plot *p, const scatter *sc, sieve *grid, bool finished)
{
    const experiment *e = sc->summary->experiment;
    const size_t before = p->drawn;
    for (size_t instance = 0; instance < e->instance_count; instance++) {
        double x, y;
        if (!point_of(sc, instance, &x, &y) || (isfinite(x) && isfinite(y)) != finished ||
            !sieve_keeps(grid, &sc->axis, x, y))
            continue;
        if (p->drawn++ == before)
            (void)fputs(finished ? "# both finished\n" : "# one or both did not finish\n",
                        p->data.out);
        instance_name_buffer buffer;
        (void)fprintf(p->data.out, "%zu", instance);
        plot_values(p, (const double[]){x, y}, 2);
        plot_end_row(p, experiment_instance_name(e, instance, &buffer));
    }
    (void)fputs(p->drawn > before ? "\n\n" : "", p->data.out);
    return p->drawn > before;
}

static void write_label(plot *p, const scatter *sc, char axis, size_t solver)
{
    char quantity[LONGEST_PLOT_TEXT];
    (void)snprintf(quantity, sizeof quantity, "%s: ", metric_title(sc->summary, sc->metric));
    plot_axis_label(p, axis, quantity, sc->summary->experiment->solvers[solver].name,
                    solver_caveat(sc->summary, solver));
}

static void write_frame(plot *p, const scatter *sc)
{
    FILE *script = p->script.out;
    plot_lay_out(p, (plot_layout){.width = 360, .height = 360, .left = 88, .right = 26, .top = 14});
    write_axis(p, 'x', &sc->axis);
    write_axis(p, 'y', &sc->axis);
    write_label(p, sc, 'x', sc->summary->baseline);
    write_label(p, sc, 'y', sc->solver);
    (void)fputs("set border 15\nset arrow from graph 0, 0 to graph 1, 1 nohead back dashtype 2 "
                "linecolor rgb '#777777'\n",
                script);
}

static void draw_scatter(plot *p, const scatter *sc)
{
    write_frame(p, sc);
    sieve grid;
    sieve_reset(&grid, finest_side(sc, &grid));
    p->points = sc->points;
    p->thinning = "crowded places keep one each, so outliers remain but density is lost";
    (void)fprintf(p->data.out,
                  "# columns: %s from 0, then the %s of the baseline and of the solver; Inf if "
                  "not finished\n",
                  summary_noun(sc->summary),
                  metric_is_time(sc->metric)          ? "seconds"
                  : sc->metric == HDX_METRIC_EXPANDED ? "nodes"
                                                      : metric_title(sc->summary, sc->metric));
    write_placing(p->script.out, &sc->axis);
    size_t block = 0;
    for (int finished = 1; finished >= 0; finished--) {
        if (!write_points(p, sc, &grid, finished))
            continue;
        plot_element(p, block);
        (void)fprintf(
            p->script.out,
            "data index %zu using (place(2)):(place(3)) with points pt %d ps %g lc rgb '#%s%s'",
            block++, finished ? 7 : 9, sc->points > 500 ? 0.5 : 0.7, finished ? "70" : "40",
            solver_colour(sc->solver) + 1);
    }
}

static bool make_scatters(plot_set *set, const summary *s, hdx_metric metric, hdx_error *error)
{
    const experiment *e = s->experiment;
    for (size_t solver = 0; solver < e->solver_count; solver++) {
        scatter sc = {s, metric, solver,
                      .axis.unit = metric_is_time(metric) ? UNIT_SECONDS : UNIT_COUNT};
        for (size_t instance = 0; instance < e->instance_count && solver != s->baseline;
             instance++) {
            double x, y;
            if (!point_of(&sc, instance, &x, &y))
                continue;
            axis_include(&sc.axis, x);
            axis_include(&sc.axis, y);
            sc.points++;
        }
        if (sc.axis.high == 0 || sc.axis.has_negative)
            continue;
        axis_settle(&sc.axis);
        char name[sizeof "scatter-" + sizeof(metric_word)];
        (void)snprintf(name, sizeof name, "scatter-%s", metric_file_word(s, metric).text);
        plot *p = plot_add(set, name, solver + 1, error);
        if (!p)
            return false;
        draw_scatter(p, &sc);
    }
    return true;
}

static bool make_time_scatters(plot_set *set, const summary *s, hdx_error *error)
{
    return make_scatters(set, s, s->measured.clock, error);
}

static bool make_metric_scatters(plot_set *set, const summary *s, hdx_error *error)
{
    hdx_metric metrics[MOST_METRICS];
    bool ok = true;
    for (size_t i = 1, count = plotted_metrics(s, metrics); ok && i < count; i++)
        ok = make_scatters(set, s, metrics[i], error);
    return ok;
}

const plot_kind time_scatter_plot = {
    .title = "Time against the baseline",
    .make = make_time_scatters,
};

const plot_kind metric_scatter_plot = {
    .title = "A metric against the baseline",
    .make = make_metric_scatters,
};
