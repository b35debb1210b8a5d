/* The series in commit order, with the changes marked. */
#include "bench/history/views.h"
#include "bench/report/plots/axis.h"
#include "support/array.h"

enum {
    MOST_LABELS = 12,
    LABEL_MARGINS = 4, /* above the series */
    MOST_TICS = 8,
    TIC_WIDTH = 70,
};

/* The blocks of the data, in the order of the key. `style` is a solver's number for plot_style().
 */
static const struct {
    const char *title;
    change_kind kind;     /* of the changes that it marks */
    commit_status status; /* or else of the commits, which have no ratio and lie on the border */
    size_t style;
} marks[] = {
    {"slower", CHANGE_SLOWER, .style = 4},
    {"faster", CHANGE_FASTER, .style = 3},
    {"undecided", CHANGE_UNDECIDED, .style = 1},
    {"mended", CHANGE_MENDED, .style = 2},
    {"at fault", .status = COMMIT_FAULT, .style = 7},
    {"unbuilt", .status = COMMIT_UNBUILT, .style = 5},
};

static const plot_kind history_plot = {.title = "Cost by commit"};

static void write_row(plot *p, const history *h, size_t index, double otherwise)
{
    const double percent = 100 * (h->commits[index].ratio - 1);
    plot_values(p, (double[]){(double)index, isfinite(percent) ? percent : otherwise}, 2);
    plot_end_row(p, h->commits[index].hash.text);
}

/* Gives the number of rows. With `p` NULL it only counts. */
static size_t write_marks(plot *p, const history_view *view, size_t mark, double border)
{
    const history *h = view->history;
    const size_t count = marks[mark].kind ? view->changes.count : h->count;
    size_t rows = 0;
    for (size_t i = 0; i < count; i++) {
        if (marks[mark].kind ? view->changes.items[i].step.kind != marks[mark].kind
                             : h->commits[i].status != marks[mark].status)
            continue;
        if (p)
            write_row(p, h, marks[mark].kind ? view->changes.items[i].commit : i, border);
        rows++;
    }
    return rows;
}

/* Gives the lower border. A flat series must look flat, so the axis spans some thresholds. */
static double write_axes(plot *p, const history *h)
{
    const double least = 200 * fmax(h->settings.rule.threshold, GATE_COUNT_THRESHOLD);
    double low = -least, high = least;
    for (size_t i = 0; i < h->count; i++) {
        const double percent = isfinite(h->commits[i].ratio) ? 100 * (h->commits[i].ratio - 1) : 0;
        low = fmin(low, percent);
        high = fmax(high, percent);
    }
    const double margin = (high - low) / 8, last = (double)h->count - 1;
    const double tics = fmin(MOST_TICS, (double)p->layout.width / TIC_WIDTH);
    (void)fprintf(p->script.out,
                  "set xrange [%g:%g]\nset yrange [%g:%g]\nset xtics %g\nset ytics %g\n"
                  "set format y '%%+g%%%%'\n",
                  -0.5 - last / 50, last + 0.5 + last / 50, low - margin,
                  high + LABEL_MARGINS * margin, round_step(fmax(1, last / tics)),
                  round_step((high - low) / (MOST_TICS - 2)));
    plot_axis_label(p, 'x', "Commits after ", short_hash(h->commits->hash.text).text, "");
    plot_axis_label(p, 'y', "Change in ", h->settings.metric.name, "");
    return low - margin / 2;
}

static void write_changes(plot *p, const history_view *view)
{
    for (size_t i = 0; i < view->changes.count; i++) {
        const size_t index = view->changes.items[i].commit;
        (void)fprintf(
            p->script.out,
            "set arrow from %zu, graph 0 to %zu, graph 1 nohead back dt 3 lc rgb '#555555'\n",
            index, index);
        if (view->changes.count <= MOST_LABELS)
            (void)fprintf(p->script.out,
                          "set label '%.7s' at %zu, graph 1 right rotate by 90 offset -0.9, -0.2\n",
                          view->history->commits[index].hash.text, index);
    }
}

bool make_history_plot(plot_set *set, const history_view *view, hdx_error *error)
{
    const history *h = view->history;
    set->kind = &history_plot;
    plot *p = plot_add(set, "history", 0, error);
    if (!p)
        return false;
    plot_layout layout = {.width = 620,
                          .height = 280,
                          .left = 90,
                          .right = 20,
                          .top = 14,
                          .key_entry = plot_text_width("undecided")};
    for (size_t mark = 0; mark < HDX_COUNT_OF(marks); mark++)
        layout.key_entries += write_marks(NULL, view, mark, 0) > 0;
    plot_lay_out(p, layout);
    const double border = write_axes(p, h);
    write_changes(p, view);

    for (size_t i = 0; i < h->count; i++)
        write_row(p, h, i, NAN);
    plot_element(p, 0);
    (void)fputs("data index 0 using 1:2 with linespoints", p->script.out);
    plot_style(p, 0, STYLE_BOTH);
    (void)fputs(" notitle", p->script.out);
    for (size_t mark = 0, block = 1; mark < HDX_COUNT_OF(marks); mark++) {
        if (write_marks(NULL, view, mark, border) == 0)
            continue;
        (void)fputs("\n\n", p->data.out);
        (void)write_marks(p, view, mark, border);
        plot_element(p, block);
        (void)fprintf(p->script.out, "data index %zu using 1:2 with points", block++);
        plot_style(p, marks[mark].style, STYLE_MARKER);
        plot_key_title(p, marks[mark].title, "");
    }
    return plot_finish(p, error);
}

bool save_history_plot(const plot_request *request, const history_view *view, hdx_error *error)
{
    const image_format *format = request->format ? request->format : svg_format;
    plot_set set = {.target = format->target, .size = request->size};
    document image = {0};
    const bool ok = make_history_plot(&set, view, error) &&
                    save_plot_set(request->folder, &set, format, &image, error);
    document_free(&image);
    plot_set_free(&set);
    return ok;
}
