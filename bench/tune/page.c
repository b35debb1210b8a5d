/* A tuning's page, with the cost against each parameter. */
#include "bench/report/page/sections.h"
#include "bench/report/plots/axis.h"
#include "bench/support/plural.h"
#include "bench/tune/report.h"

/* In the order in which they are drawn. */
typedef enum {
    MARK_TRIED,
    MARK_LOW_QUALITY,
    MARK_FAULT,
    MARK_DEFAULT,
    MARK_CHOICE,
    MARKS,
} mark;

static const struct {
    const char *title;
    size_t colour;
    int shape;
} marks[MARKS] = {
    [MARK_TRIED] = {"tried", 5, 7},
    [MARK_LOW_QUALITY] = {"quality too low", 6, 6},
    [MARK_FAULT] = {"at fault (no cost)", 4, 2},
    [MARK_DEFAULT] = {"default", 0, 5},
    [MARK_CHOICE] = {"choice", 1, 13},
};

static const plot_kind parameter_plot = {.title = "The cost against a parameter"};

typedef struct {
    const tuning *tuning;
    const tuning_outcome *found;
    levels levels;
    page page;
} tuning_page;

static mark mark_of(const tuning_page *pg, size_t index)
{
    const tuning *t = pg->tuning;
    if (!tuning_is_sound(t, index))
        return MARK_FAULT;
    if (index == pg->found->choice || index == DEFAULT_SETTING)
        return index == DEFAULT_SETTING ? MARK_DEFAULT : MARK_CHOICE;
    if (t->settings[index].sample_count == 0)
        return MARKS;
    return tuning_quality(t, index).mean < t->request.least_quality ? MARK_LOW_QUALITY : MARK_TRIED;
}

/* As users know it; NAN for a setting at fault. */
static double height_of(const tuning_page *pg, size_t index)
{
    const tuning *t = pg->tuning;
    const double cost = levels_typical_cost(&pg->levels, pg->levels.settings[index]);
    return t->request.by_solutions ? cost_as_value(t->base->problem, cost) : cost;
}

/* The scale is logarithmic where the costs are far apart. Gives the height for those without one.
 */
static double write_cost_axis(plot *p, const tuning_page *pg)
{
    const tuning *t = pg->tuning;
    log_axis axis = {.unit = tuning_is_timed(t) ? UNIT_SECONDS : UNIT_COUNT};
    double least = NAN, most = NAN;
    for (size_t i = 0; i < t->setting_count; i++) {
        axis_include(&axis, height_of(pg, i));
        least = fmin(least, height_of(pg, i));
        most = fmax(most, height_of(pg, i));
    }
    plot_axis_label(p, 'y', "", t->request.metric_name, "");
    if (least > 0 && (tuning_is_timed(t) || most > 5 * least)) {
        axis_settle(&axis);
        write_axis(p, 'y', &axis);
        return axis.end;
    }
    least = isnan(least) ? 0 : least;
    most = fmax(most, least);
    const double room = most > least ? (most - least) / 12 : fmax(fabs(most), 1) / 2;
    (void)fprintf(p->script.out, "set yrange [%.12g:%.12g]\n", least - room, most + 1.01 * room);
    return most + room;
}

static void write_value_axis(plot *p, const parameter *of)
{
    const value_set *values = &of->values;
    FILE *script = p->script.out;
    plot_axis_label(p, 'x', "", of->name, "");
    if (values->logarithmic) {
        (void)fprintf(script, "set logscale x\nset format x '%%g'\nset xrange [%.12g:%.12g]\n",
                      values->low / 1.1, values->high * 1.1);
    } else if (values->kind != VALUES_LIST) {
        const double room = values->high > values->low ? (values->high - values->low) / 30 : 1;
        const double step = round_step(fmax(room * 6, values->kind == VALUES_WHOLE));
        (void)fprintf(script, "set xrange [%.12g:%.12g]\nset xtics %g\n", values->low - room,
                      values->high + room, step);
    } else {
        /* Not as tics, whose labels gnuplot would take for formats. */
        const size_t stride = values->count * LEAST_TEXT_WIDTH / 2 / (size_t)p->layout.width + 1;
        (void)fprintf(script, "set xrange [-0.5:%zu.5]\nset xtics 1\nset format x ' '\n",
                      values->count - 1);
        for (size_t i = 0; i < values->count; i += stride) {
            (void)fputs("set label ", script);
            plot_text(p, "", values->items[i],
                      stride * (size_t)p->layout.width / values->count / PLOT_LETTER, "");
            (void)fprintf(script, " at first %zu, graph 0 center offset 0, -1\n", i);
        }
    }
}

/* The settings with one value of a list are spread sideways. */
static size_t write_points(plot *p, const tuning_page *pg, size_t which, mark kind, double top)
{
    const tuning *t = pg->tuning;
    const bool spread =
        t->space->parameters[which].values.kind == VALUES_LIST && t->space->count > 1;
    size_t count = 0;
    for (size_t i = 0; i < t->setting_count; i++) {
        if (mark_of(pg, i) != kind)
            continue;
        const double aside = spread ? ((double)(i * 13 % 21) - 10) / 40 : 0;
        const double size =
            kind >= MARK_FAULT ? 1.2 : fmin(0.3 + 0.1 * sqrt(pg->levels.runs[i]), 1);
        plot_values(
            p,
            (double[]){t->settings[i].point.at[which] + aside, fmin(height_of(pg, i), top), size},
            3);
        plot_end_row(p, "");
        count++;
    }
    (void)fputs(count > 0 ? "\n\n" : "", p->data.out);
    return count;
}

static bool make_plot(plot_set *set, const tuning_page *pg, size_t which, hdx_error *error)
{
    plot *p = plot_add(set, "parameter", which + 1, error);
    if (!p)
        return false;
    plot_lay_out(p, (plot_layout){.width = 360,
                                  .height = 230,
                                  .left = 72,
                                  .right = 20,
                                  .top = 16,
                                  .key_entry = plot_text_width(marks[MARK_FAULT].title),
                                  .key_entries = MARKS});
    write_value_axis(p, &pg->tuning->space->parameters[which]);
    const double top = write_cost_axis(p, pg);
    size_t block = 0;
    for (mark kind = 0; kind < MARKS; kind++) {
        if (write_points(p, pg, which, kind, top) == 0)
            continue;
        plot_element(p, block);
        (void)fprintf(p->script.out,
                      "data index %zu using 1:2:3 with points pt %d ps variable lc rgb '%s'",
                      block++, marks[kind].shape, solver_colour(marks[kind].colour));
        plot_key_title(p, marks[kind].title, "");
    }
    return plot_finish(p, error);
}

static bool write_parameter_plots(const tuning_page *pg, FILE *messages, hdx_error *error)
{
    FILE *out = pg->page.out;
    (void)fputs("<h2 id=\"plots\">The cost against each parameter</h2>\n<p class=\"note\">Each "
                "point is a setting of the search, "
                "and a larger point had more runs. Its height is its typical cost, adjusted for "
                "how hard its runs were. "
                "The other parameters vary too, and a run that was cut short counts at its limit. "
                "The best of many looks better here than it is; only the test says what the choice "
                "gains.</p>\n",
                out);
    plot_set wide = {.target = PLOTS_FOR_PAGE, .kind = &parameter_plot}, narrow = wide;
    narrow.size.width = PHONE_WIDTH;
    gnuplot_status status = GNUPLOT_DONE;
    for (size_t i = 0; status == GNUPLOT_DONE && i < pg->tuning->space->count; i++)
        status = make_plot(&wide, pg, i, error) && make_plot(&narrow, pg, i, error)
                     ? write_figure(out, wide.items[i], narrow.items[i], i, error)
                     : GNUPLOT_FAILED;
    if (status == GNUPLOT_ABSENT) {
        (void)fputs("holedox: warning: " GNUPLOT_MISSING ", so the page has no plots\n", messages);
        write_element(out, "p", "There are none, because " GNUPLOT_MISSING ".");
    }
    plot_set_free(&wide);
    plot_set_free(&narrow);
    return status != GNUPLOT_FAILED;
}

static void write_faults_of(FILE *out, const tuning *t, const findings *words)
{
    if (t->fault_count == 0)
        return;
    (void)fputs("<h2 id=\"faults\">Faults</h2>\n", out);
    write_findings(out, words, FINDING_FAULT, "<div>", "</div>\n");
    if (tuning_first_command(t)) {
        write_element(out, "p", "To repeat the first:");
        write_element(out, "pre", tuning_first_command(t));
    }
}

static bool write_body(const tuning_page *pg, const findings *words, const table *rows,
                       FILE *messages, hdx_error *error)
{
    const tuning *t = pg->tuning;
    FILE *out = pg->page.out;
    write_page_head(out, "holedox tune");
    (void)fprintf(out, "<header id=\"top\"><h1>Tuning %zu parameter%s", t->space->count,
                  plural(t->space->count));
    write_element(out, "small", t->space->pattern);
    (void)fputs("</h1></header>\n<main>\n", out);
    write_findings(out, words, FINDING_VERDICT, "<div class=\"verdict\" id=\"verdict\">",
                   "</div>\n");
    write_table(&pg->page, "parameters", rows, NULL);
    const size_t advised = tuning_advice(t, pg->found);
    if (advised != NO_SETTING) {
        write_element(out, "p", tuning_advice_heading(t, pg->found));
        write_element(out, "pre", t->settings[advised].config.text);
    }
    write_findings(out, words, FINDING_NOTE, "<div class=\"note\">", "</div>\n");
    write_faults_of(out, t, words);
    if (!write_parameter_plots(pg, messages, error))
        return false;
    (void)fputs("<h2 id=\"command\">The command</h2>\n", out);
    write_element(out, "pre", t->base->sessions->command);
    (void)fprintf(out, "</main>\n<script>\n%s</script>\n</body></html>\n", page_js);
    return true;
}

bool tuning_save_page(const char *path, const tuning *t, const tuning_outcome *found,
                      FILE *messages, hdx_error *error)
{
    tuning_page pg = {.tuning = t, .found = found};
    document whole = {0};
    findings words;
    table rows;
    tuning_table(&rows, t, found);
    bool ok = tuning_findings(&words, t, found, error) &&
              (!rows.failed || HDX_FAIL_MEMORY(error)) && levels_fit(&pg.levels, t, error) &&
              document_start(&whole, error);
    pg.page.out = whole.out;
    ok = ok && write_body(&pg, &words, &rows, messages, error) &&
         document_save(&whole, path, FILE_HTML, error);
    document_free(&whole);
    levels_free(&pg.levels);
    table_free(&rows);
    findings_free(&words);
    return ok;
}
