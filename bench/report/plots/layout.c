/* Where the axes, labels and key go, at a plot's own size or at one that was asked for. */
#include "bench/report/plots/plot.h"
#include "bench/support/escape.h"
#include "support/array.h"

enum {
    BELOW_AXES = 54, /* for the tics and the label */
    KEY_SAMPLE = 46,
    LEAST_AXES_HEIGHT = 60,
    LEAST_AXES_BESIDE_LABELS = 200,
    MARGIN = 24,
};

int plot_text_width(const char *text)
{
    return (int)HDX_MIN(terminal_width(text), LONGEST_PLOT_TEXT) * (2 * PLOT_LETTER + 1) / 2;
}

void plot_text_within(plot *p, const char *before, const char *text, int pixels, const char *after)
{
    const int ours = (int)(terminal_width(before) + terminal_width(after)) * (PLOT_LETTER - 1);
    const int columns = (HDX_MAX(pixels - ours, LEAST_TEXT_WIDTH) + 1) * 2 / (2 * PLOT_LETTER + 1);
    plot_text(p, before, text, (size_t)HDX_MIN(columns, LONGEST_PLOT_TEXT), after);
}

void plot_axis_label(plot *p, char axis, const char *before, const char *text, const char *after)
{
    const plot_layout *at = &p->layout;
    (void)fprintf(p->script.out, "set %clabel ", axis);
    plot_text_within(p, before, text,
                     axis == 'x' ? at->width + 2 * HDX_MIN(at->left, at->right)
                                 : at->height + 2 * at->top,
                     after);
    (void)putc('\n', p->script.out);
}

void plot_key_title(plot *p, const char *text, const char *after)
{
    (void)fputs(" title ", p->script.out);
    plot_text_within(p, "", text, p->width - KEY_SAMPLE, after);
}

void plot_lay_out(plot *p, plot_layout layout)
{
    const int entry = layout.key_entry * 9 / 8 + KEY_SAMPLE; /* gnuplot spaces columns widely */
    p->width =
        p->asked.width ? p->asked.width : HDX_MAX(layout.left + layout.width + layout.right, entry);
    const int natural_width = layout.width;
    layout.width = p->width - layout.left - layout.right;
    if (p->asked.width && p->row_pitch == 0)
        layout.height = HDX_MAX(layout.height * layout.width / natural_width,
                                HDX_MIN(layout.height, layout.width));
    const int columns = HDX_MAX(1, HDX_MIN(p->width / entry, (int)layout.key_entries));
    const int key_left = HDX_MAX(0, HDX_MIN(layout.left - PLOT_LETTER, p->width - columns * entry));
    const int rows = ((int)layout.key_entries + columns - 1) / columns;
    const int key_height = (rows ? rows * PLOT_LINE + 8 : 0) + (p->selection ? PLOT_LINE : 0);
    const int around = layout.top + BELOW_AXES + key_height;
    if (p->asked.height)
        layout.height = HDX_MAX(p->asked.height - around, LEAST_AXES_HEIGHT);
    p->height = layout.height + around;
    p->layout = layout;

    const double width = p->width;
    const double height = p->height;
    (void)fprintf(p->script.out,
                  "set lmargin at screen %.4f\nset rmargin at screen %.4f\n"
                  "set bmargin at screen %.4f\nset tmargin at screen %.4f\n",
                  layout.left / width, 1 - layout.right / width, (BELOW_AXES + key_height) / height,
                  1 - layout.top / height);
    if (rows)
        (void)fprintf(p->script.out,
                      "set key at screen %.4f, screen %.4f left top vertical maxrows %d Left "
                      "reverse samplen 2.5\n",
                      key_left / width, (key_height - 2) / height, rows);
    else
        (void)fputs("unset key\n", p->script.out);
    if (p->selection) {
        (void)fputs("set label ", p->script.out);
        plot_text_within(p, "Only ", p->selection, p->width - 2 * PLOT_LETTER, "");
        (void)fprintf(p->script.out, " at screen 0.5, screen %.4f center\n",
                      0.6 * PLOT_LINE / height);
    }
}

plot_layout with_solver_key(const summary *s, plot_layout layout)
{
    layout.key_entries = s->experiment->solver_count;
    for (size_t i = 0; i < layout.key_entries; i++) {
        const int width = plot_text_width(s->experiment->solvers[i].name) +
                          (int)terminal_width(solver_caveat(s, i)) * PLOT_LETTER;
        layout.key_entry = HDX_MAX(layout.key_entry, width);
    }
    return layout;
}

void plot_lay_out_rows(plot *p, plot_layout layout, size_t rows)
{
    layout.left += MARGIN;
    p->row_pitch = 1;
    if (p->asked.width && p->asked.width - layout.left - layout.right < LEAST_AXES_BESIDE_LABELS) {
        p->row_pitch += (double)PLOT_LINE * (double)rows / layout.height;
        layout.height += PLOT_LINE * (int)rows;
        layout.left = layout.right = MARGIN;
    }
    plot_lay_out(p, layout);
    (void)fprintf(p->script.out, "pitch = %g\nset yrange [%g:%g]\n", p->row_pitch,
                  (double)(rows - 1) * p->row_pitch + 0.5, 0.5 - p->row_pitch);
}

void plot_row_label(plot *p, size_t row, const char *text)
{
    /* Not a tic, whose label gnuplot would take for a format. */
    const bool above = p->row_pitch > 1;
    (void)fputs("set label ", p->script.out);
    plot_text_within(p, "", text, above ? p->layout.width : p->layout.left, "");
    (void)fprintf(p->script.out, " at graph 0, first %g %s\n",
                  ((double)row - (above ? 0.48 : 0)) * p->row_pitch,
                  above ? "left offset 0.5, 0" : "right offset -1, 0");
}
