#include "bench/report/plots/sweep.h"

#include <math.h>

#include "bench/report/plots/axis.h"
#include "bench/report/plots/sample.h"
#include "bench/report/rank_tables.h"
#include "bench/report/table.h"
#include "bench/support/escape.h"
#include "support/array.h"

#define STEPS_MARGIN 0.06 /* of the x axis, at each end */
#define LEAST_LOG_SPREAD 6

typedef struct {
    const char *suffix; /* of the files' names */
    const char *name;
    const char *label;
    plot_measure *of_instance; /* NULL for the metric */
    plot_average *average;
    axis_unit unit;
    hdx_metric metric;
} sweep_measure;

typedef struct {
    const summary *summary;
    const sweep *sweep;
    const sweep_measure *measure;
    size_t curves;
    double *values; /* a row for each step */
    double *scratch;
    size_t counts[MOST_STEPS], fewest, most; /* the least of a step's curves, and their range */
    log_axis axis;
    double least; /* of the values */
    bool logarithmic, ordinal;
} sweep_points;

static bool is_share(const sweep_measure *measure)
{
    return measure->unit == UNIT_PERCENTAGE || measure->unit == UNIT_SCORE;
}

/* Puts the solver's known values in the scratch, and gives their number. */
static size_t gather_step(const sweep_points *points, const sweep_step *step, size_t solver)
{
    const sweep_measure *measure = points->measure;
    if (measure->of_instance)
        return known_values(points->summary, measure->of_instance, solver, step->instances,
                            step->count, points->scratch);
    size_t known = 0;
    for (size_t i = 0; i < step->count; i++) {
        points->scratch[known] =
            plotted_metric(points->summary, step->instances[i], solver, measure->metric);
        if (!isnan(points->scratch[known]))
            known++;
    }
    return known;
}

static void measure_step(sweep_points *points, size_t index)
{
    const sweep *w = points->sweep;
    const sweep_step *step = &w->steps[index];
    size_t fewest = 0;
    for (size_t curve = 0; curve < points->curves; curve++) {
        const size_t solver = w->curve_count ? w->solvers[curve][index] : curve;
        const size_t known = solver == NO_SOLVER ? 0 : gather_step(points, step, solver);
        const double value = points->measure->average(points->scratch, known);
        points->values[index * points->curves + curve] = value;
        points->least = fmin(points->least, value);
        axis_include(&points->axis, value);
        if (known == 0)
            continue;
        fewest = fewest ? HDX_MIN(fewest, known) : known;
        points->fewest = HDX_MIN(points->fewest, known);
        points->most = HDX_MAX(points->most, known);
    }
    points->counts[index] = fewest;
}

static double place_of(const sweep_points *points, size_t step)
{
    return points->ordinal ? (double)step : points->sweep->steps[step].place;
}

/* From the first step, in pixels. */
static double pixels_to(const plot *p, const sweep_points *points, size_t step)
{
    const double first = place_of(points, 0);
    const double last = place_of(points, points->sweep->step_count - 1);
    const double place = place_of(points, step);
    const double share = points->logarithmic ? log(place / first) / log(last / first)
                                             : (place - first) / (last - first);
    return share * p->layout.width / (1 + 2 * STEPS_MARGIN);
}

/* Whether a text centred there keeps clear of the last that did. */
static bool has_room(double centre, int width, double *free_from)
{
    if (centre - width / 2.0 < *free_from)
        return false;
    *free_from = centre + width / 2.0 + PLOT_LETTER - 2;
    return true;
}

/* The steps' values go below the axes, and counts that differ above them, where they fit. */
static void write_steps_axis(plot *p, const sweep_points *points)
{
    const sweep *w = points->sweep;
    FILE *script = p->script.out;
    const double first = place_of(points, 0), last = place_of(points, w->step_count - 1);
    const double margin = (points->ordinal ? 0.5 : STEPS_MARGIN * (last - first));
    const double factor = points->logarithmic ? pow(last / first, STEPS_MARGIN) : 1;
    if (points->logarithmic)
        (void)fprintf(script, "set logscale x\nset xrange [%g:%g]\n", first / factor,
                      last * factor);
    else
        (void)fprintf(script, "set xrange [%g:%g]\n", first - margin, last + margin);
    (void)fputs("set xtics (", script);
    for (size_t i = 0; i < w->step_count; i++)
        (void)fprintf(script, "%s'' %g", i ? ", " : "", place_of(points, i));
    (void)fputs(")\n", script);

    const int column = p->layout.width / HDX_MAX((int)w->step_count, 1);
    double below = -INFINITY, above = -INFINITY;
    for (size_t i = 0; i < w->step_count; i++) {
        const double centre = points->ordinal ? (double)i * column : pixels_to(p, points, i);
        const int whole = plot_text_width(w->steps[i].label);
        const int width = HDX_MIN(whole, HDX_MAX(column - PLOT_LETTER, LEAST_TEXT_WIDTH));
        if (has_room(centre, width, &below)) {
            (void)fputs("set label ", script);
            plot_text_within(p, "", w->steps[i].label, width, "");
            (void)fprintf(script, " at first %g, graph 0 center offset 0, -0.9\n",
                          place_of(points, i));
        }
        const int digits = snprintf(NULL, 0, "%zu", points->counts[i]);
        if (points->fewest < points->most && has_room(centre, digits * (PLOT_LETTER + 1), &above))
            (void)fprintf(script, "set label '%zu' at first %g, graph 1 center offset 0, 0.9\n",
                          points->counts[i], place_of(points, i));
    }
    if (points->fewest < points->most)
        (void)fputs("set label 'Count:' at graph 0, 1 right offset -1.5, 0.9\n", script);
}

static void write_frame(plot *p, const sweep_points *points)
{
    const sweep *w = points->sweep;
    FILE *script = p->script.out;
    plot_layout layout = {.width = 380, .height = 230, .left = 80, .right = 24};
    layout.top = PLOT_LINE * (2 + (*w->title[1] != '\0') + (points->fewest < points->most)) + 16;
    layout.key_entries = w->curve_count;
    for (size_t i = 0; i < w->curve_count; i++)
        layout.key_entry = HDX_MAX(layout.key_entry, plot_text_width(w->curve_names[i]));
    plot_lay_out(p, w->curve_count ? layout : with_solver_key(points->summary, layout));

    char range[32] = "", counts[80];
    if (points->fewest < points->most)
        (void)snprintf(range, sizeof range, "%zu to ", points->fewest);
    (void)snprintf(counts, sizeof counts, "%s%zu %s%s a point", range, points->most,
                   summary_noun(points->summary), plural(points->most));
    const char *const lines[] = {w->title[0], w->title[1], counts};
    for (size_t i = 0, line = 0; i < HDX_COUNT_OF(lines); i++) {
        if (!*lines[i])
            continue;
        (void)fputs("set label ", script);
        plot_text_within(p, "", lines[i], p->width - 2 * PLOT_LETTER, "");
        (void)fprintf(script, " at screen 0.5, screen %.4f center\n",
                      1 - ((double)line++ + 0.7) * PLOT_LINE / p->height);
    }
    write_steps_axis(p, points);
    if (is_share(points->measure))
        write_share_axis(p, points->measure->unit == UNIT_SCORE ? points->least : 0,
                         points->measure->unit);
    else
        write_axis(p, 'y', &points->axis);
    plot_axis_label(p, 'x', "", w->axis, "");
    plot_axis_label(p, 'y', "", points->measure->label, "");
}

/* Whose colour the curve has. */
static size_t first_solver(const sweep *w, size_t curve)
{
    size_t solver = w->curve_count ? NO_SOLVER : curve;
    for (size_t step = 0; w->curve_count && step < w->step_count; step++)
        solver = HDX_MIN(solver, w->solvers[curve][step]);
    return solver;
}

static void draw_sweep(plot *p, const sweep_points *points)
{
    const sweep *w = points->sweep;
    const bool share = is_share(points->measure);
    p->measure = points->measure->name;
    write_frame(p, points);
    (void)fprintf(p->data.out,
                  "# %s%s. Columns: the swept value, each curve's figure, and the fewest %ss\n"
                  "# behind one of those.%s\n",
                  p->measure, points->measure->unit == UNIT_SECONDS ? " in seconds" : "",
                  summary_noun(points->summary),
                  share ? "" : " Inf means that half or more were not finished.");
    for (size_t step = 0; step < w->step_count; step++) {
        (void)fprintf(p->data.out, "%.8g", place_of(points, step));
        plot_values(p, &points->values[step * points->curves], points->curves);
        (void)fprintf(p->data.out, " %zu", points->counts[step]);
        plot_end_row(p, w->steps[step].label);
    }
    if (!share)
        write_placing(p->script.out, &points->axis);
    for (size_t curve = 0; curve < points->curves; curve++) {
        /* No line joins values that have no order. */
        plot_element(p, curve);
        (void)fprintf(p->script.out, "data using 1:(%s(%zu)) with %s", share ? "column" : "place",
                      curve + 2, points->ordinal ? "points" : "linespoints");
        plot_style(p, first_solver(w, curve), points->ordinal ? STYLE_MARKER : STYLE_BOTH);
        if (w->curve_count)
            plot_key_title(p, w->curve_names[curve], "");
        else
            plot_title(p, points->summary, curve);
    }
}

static bool plot_measure_of(plot_set *set, sweep_points points, sweep_measure measure,
                            hdx_error *error)
{
    points.measure = &measure;
    const sweep *w = points.sweep;
    points.axis.unit = points.measure->unit;
    for (size_t step = 0; step < w->step_count; step++)
        measure_step(&points, step);
    if (points.axis.high == 0 || points.axis.has_negative)
        return true;
    axis_settle(&points.axis);
    char name[64];
    (void)snprintf(name, sizeof name, "%s%s", w->file, points.measure->suffix);
    plot *p = plot_add(set, name, w->number, error);
    if (p)
        draw_sweep(p, &points);
    return p != NULL;
}

static bool plot_metric(plot_set *set, sweep_points points, hdx_metric metric, hdx_error *error)
{
    const summary *s = points.summary;
    const char *title = metric_title(s, metric);
    char suffix[1 + sizeof(metric_word)], label[2 * LONGEST_PLOT_TEXT];
    (void)snprintf(suffix, sizeof suffix, "-%s", metric_file_word(s, metric).text);
    (void)snprintf(label, sizeof label, "Median %s",
                   metric == HDX_METRIC_EXPANDED ? "nodes" : title);
    return plot_measure_of(set, points,
                           (sweep_measure){suffix, title, label, NULL, censored_median,
                                           metric_is_time(metric) ? UNIT_SECONDS : UNIT_COUNT,
                                           metric},
                           error);
}

static bool all_finish(const summary *s)
{
    for (size_t i = 0; i < s->experiment->solver_count; i++)
        if (s->all.solvers[i].coverage < 1)
            return false;
    return true;
}

static bool plot_measures(plot_set *set, sweep_points points, hdx_error *error)
{
    static const sweep_measure time = {"",
                                       "Median time",
                                       "Median time",
                                       plotted_seconds,
                                       censored_median,
                                       .unit = UNIT_SECONDS},
                               par2 = {"-par2",      "PAR2",     "PAR2",
                                       plotted_par2, known_mean, .unit = UNIT_SECONDS},
                               coverage = {"-coverage",      "Coverage", "Finished",
                                           plotted_coverage, known_mean, .unit = UNIT_PERCENTAGE},
                               quality = {"-quality",      "Quality",  "Quality",
                                          plotted_quality, known_mean, .unit = UNIT_SCORE};
    const summary *s = points.summary;
    bool ok =
        plot_measure_of(set, points, time, error) && plot_measure_of(set, points, par2, error);
    hdx_metric metrics[MOST_METRICS];
    for (size_t i = 1, count = plotted_metrics(s, metrics); ok && i < count; i++)
        ok = plot_metric(set, points, metrics[i], error);
    return ok &&
           ((set->target == PLOTS_FOR_PAGE && all_finish(s)) ||
            plot_measure_of(set, points, coverage, error)) &&
           (!quality_differs(s) || plot_measure_of(set, points, quality, error));
}

bool plot_sweep(plot_set *set, const summary *s, const sweep *w, hdx_error *error)
{
    sweep_points points = {.summary = s, .sweep = w, .fewest = SIZE_MAX, .least = NAN};
    points.curves = w->curve_count ? w->curve_count : s->experiment->solver_count;
    for (size_t i = 0; i < w->step_count; i++)
        points.ordinal |=
            !isfinite(w->steps[i].place) || (i > 0 && w->steps[i].place <= w->steps[i - 1].place);
    points.logarithmic = !points.ordinal && w->steps[0].place > 0 &&
                         w->steps[w->step_count - 1].place >= LEAST_LOG_SPREAD * w->steps[0].place;
    points.values = calloc(w->step_count * points.curves + 1, sizeof *points.values);
    points.scratch = calloc(s->experiment->instance_count + 1, sizeof *points.scratch);
    const bool ok = points.values && points.scratch ? plot_measures(set, points, error)
                                                    : HDX_FAIL_MEMORY(error);
    free(points.values);
    free(points.scratch);
    return ok;
}
