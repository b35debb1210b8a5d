/* A dot plot of each solver's median time on each family. */
#include <math.h>

#include "bench/report/plots/axis.h"
#include "bench/report/plots/plot.h"
#include "bench/report/plots/sample.h"
#include "bench/stats/grouping.h"
#include "support/array.h"
#include "support/error.h"

enum {
    MOST_FAMILIES = 40,
};

typedef struct {
    const summary *summary;
    const char *names[MOST_FAMILIES];
    size_t count; /* that are drawn */
    size_t all;
    double *medians; /* a row for each family */
    log_axis axis;
} family_times;

static void measure_families(family_times *times, const grouping *families, double *scratch)
{
    const summary *s = times->summary;
    const size_t solvers = s->experiment->solver_count;
    times->all = families->count;
    for (; times->count < HDX_MIN(families->count, MOST_FAMILIES); times->count++) {
        const instance_subset members = group_members(families, times->count);
        double *row = &times->medians[times->count * solvers];
        times->names[times->count] = families->groups[times->count].name;
        for (size_t solver = 0; solver < solvers; solver++) {
            row[solver] =
                censored_median(scratch, known_values(s, plotted_seconds, solver, members.instances,
                                                      members.count, scratch));
            axis_include(&times->axis, row[solver]);
        }
    }
}

static void write_frame(plot *p, const family_times *times)
{
    const int row_height = 22 + 4 * (int)HDX_MIN(times->summary->experiment->solver_count, 12);
    plot_layout layout = {
        .width = 480, .height = (int)times->count * row_height, .right = 30, .top = 12};
    for (size_t i = 0; i < times->count; i++)
        layout.left = HDX_MAX(layout.left, plot_text_width(times->names[i]));
    plot_lay_out_rows(p, with_solver_key(times->summary, layout), times->count);
    write_axis(p, 'x', &times->axis);
    (void)fputs("set ytics 0.5, pitch scale 0 format ''\nset xlabel 'Median time'\n",
                p->script.out);
    for (size_t i = 0; i < times->count; i++)
        plot_row_label(p, i, times->names[i]);
}

static void draw_families(plot *p, const family_times *times)
{
    const size_t solvers = times->summary->experiment->solver_count;
    write_frame(p, times);
    p->thinning = "only the first families are drawn";
    p->points = times->all * solvers;
    p->drawn = times->count * solvers;
    (void)fputs(
        "# columns: family from 0, then each solver's median in seconds; Inf if half or more\n"
        "# did not finish\n",
        p->data.out);
    for (size_t family = 0; family < times->count; family++) {
        (void)fprintf(p->data.out, "%zu", family);
        plot_values(p, &times->medians[family * solvers], solvers);
        plot_end_row(p, times->names[family]);
    }
    write_placing(p->script.out, &times->axis);
    for (size_t solver = 0; solver < solvers; solver++) {
        const double shift = 0.7 * (((double)solver + 0.5) / (double)solvers - 0.5);
        plot_element(p, solver);
        (void)fprintf(p->script.out, "data using (place(%zu)):($1 * pitch %+.3f) with points",
                      solver + 2, shift);
        plot_style(p, solver, STYLE_MARKER);
        plot_title(p, times->summary, solver);
    }
}

static bool make_families(plot_set *set, const summary *s, hdx_error *error)
{
    const instance_key key = instance_key_of(KEY_FAMILY);
    grouping families;
    double *scratch = calloc(s->experiment->instance_count + 1, sizeof *scratch);
    family_times times = {.summary = s, .axis.unit = UNIT_SECONDS};
    times.medians = calloc(MOST_FAMILIES * s->experiment->solver_count + 1, sizeof *times.medians);
    bool ok = group_instances(&families, &s->measured, &key, SIZE_MAX, error) &&
              ((times.medians && scratch) || HDX_FAIL_MEMORY(error));
    if (ok)
        measure_families(&times, &families, scratch);
    if (ok && times.count > 1 && times.axis.high > 0) {
        axis_settle(&times.axis);
        plot *p = plot_add(set, "family", 0, error);
        if ((ok = p != NULL))
            draw_families(p, &times);
    }
    grouping_free(&families);
    free(scratch);
    free(times.medians);
    return ok;
}

const plot_kind family_plot = {
    .title = "Time by family",
    .link = "Time by family",
    .guide = "Median times in which a run that did not finish counts as slower than any that did. "
             "DNF means that half or more did not.",
    .needs = "two families, and a solver that finished most of one",
    .make = make_families,
};
