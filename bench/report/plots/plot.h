/* Plots, as gnuplot scripts and their data. Nothing here runs gnuplot. */
#ifndef BENCH_REPORT_PLOTS_PLOT_H
#define BENCH_REPORT_PLOTS_PLOT_H

#include "bench/report/plots/columns.h"
#include "bench/report/plots/size.h"
#include "bench/stats/summary.h"
#include "bench/support/document.h"

/* What the plots are made for. */
typedef enum {
    PLOTS_FOR_PAGE, /* SVG; it leaves out what the page draws itself, and what is all flat */
    PLOTS_FOR_SVG,
    PLOTS_FOR_CAIRO,
} plot_target;

typedef struct plot_set plot_set;

/* In a guide, or in what a plot needs, it stands for the problem's word for an instance. */
#define NOUN "{noun}"

typedef struct {
    const char *title;
    const char *link;  /* in the page's contents */
    const char *guide; /* how to read it on the page; NULL where the page draws it itself */
    const char *needs; /* why there may be none */
    /* Adds any number of plots. It adds none that would have empty axes. */
    bool (*make)(plot_set *set, const summary *s, hdx_error *error);
    /* May be NULL. Whether it means anything for the problem. */
    bool (*applies)(const summary *s);
} plot_kind;

#define PLOT(name) extern const plot_kind name##_plot;
#include "bench/report/plots/plots.def"
#undef PLOT

/* In pixels. */
typedef struct {
    int width, height; /* inside the axes */
    int left, right, top;
    int key_entry; /* the width of the longest title in the key, which lies below the axes */
    size_t key_entries;
} plot_layout;

typedef struct {
    const plot_kind *kind;
    plot_target target;
    char name[80];       /* for files and ids; nothing in it is a user's */
    const char *measure; /* what sets it apart from other plots of the same sweep, or NULL */
    plot_size asked;
    const char *selection; /* of the results, which is written below it; or NULL */
    /* Set by plot_lay_out(), in pixels, with text 12 high. */
    int width, height;
    plot_layout layout;
    double row_pitch; /* on the y axis; above 1 where each row's label has a line of its own */
    document script;  /* it sets no terminal, and reads the file that the variable `data` names */
    document data;
    size_t points; /* that there are, and that are left after thinning */
    size_t drawn;
    const char *thinning; /* what it did, in words */
    bool out_of_memory;
} plot;

/* Starts as {.target = ..., .columns = ...}. */
struct plot_set {
    plot_target target;
    plot_size size;
    const instance_columns *columns;
    size_t sweeps_left_out;
    plot **items;
    size_t count;
    size_t capacity;
    const plot_kind *kind; /* being made */
    const char *selection;
};

#define SWEEPS_LEFT_OUT "Sweeps that are too many to plot: %zu more. --where chooses among them"

/* Counts from 0, and gives NULL past the last. */
const plot_kind *plot_kind_at(size_t index);

static inline bool plot_kind_applies(const plot_kind *kind, const summary *s)
{
    return !kind->applies || kind->applies(s);
}

bool make_plots(plot_set *set, const summary *s, hdx_error *error);
void plot_free(plot *p);
void plot_set_free(plot_set *set);

/* The rest is for the kinds. */

enum {
    PLOT_LETTER = 7, /* about the width of one */
    PLOT_LINE = 18,
    LONGEST_PLOT_TEXT = 64,
    LEAST_TEXT_WIDTH = 68, /* that is left of a user's text */
};

/* A `number` other than 0 is added to the name. */
plot *plot_add(plot_set *set, const char *name, size_t number, hdx_error *error);
/* For a plot that make_plots() did not ask for. */
bool plot_finish(plot *p, hdx_error *error);
/* Writes a quoted string to the script. A user's `text` is shortened to `columns`. */
void plot_text(plot *p, const char *before, const char *text, size_t columns, const char *after);
/* The same, so that all of it fits so many pixels. */
void plot_text_within(plot *p, const char *before, const char *text, int pixels, const char *after);
/* The pixels that plot_text() needs for it at most. */
int plot_text_width(const char *text);
/* Labels the axis 'x' or 'y', with the user's `text` shortened to fit. */
void plot_axis_label(plot *p, char axis, const char *before, const char *text, const char *after);
/* Adds columns to a line of the data, for write_placing(). */
void plot_values(plot *p, const double *values, size_t count);
/* Ends a line of the data, with a user's text as a comment where the target allows it. */
void plot_end_row(plot *p, const char *comment);

/* Sets the size, the margins and the place of the key. The axes give way to a size that was asked
 * for, down to a least height. */
void plot_lay_out(plot *p, plot_layout layout);
/* The layout, with a key of the solvers. */
plot_layout with_solver_key(const summary *s, plot_layout layout);
/* The same as plot_lay_out(), for named rows down the y axis. `layout.left` is the width of the
 * longest name. */
void plot_lay_out_rows(plot *p, plot_layout layout, size_t rows);
void plot_row_label(plot *p, size_t row, const char *text);
/* Starts an element of the plot command, which has `index` elements before it. */
void plot_element(plot *p, size_t index);

typedef enum {
    STYLE_LINE = 1,
    STYLE_MARKER = 2,
    STYLE_BOTH = STYLE_LINE | STYLE_MARKER,
} style_parts;

/* Writes the solver's colour, with its dashes, its marker or both. */
void plot_style(plot *p, size_t solver, style_parts parts);
/* Writes two elements and a comma: a block of the data `with` lines or steps, and a marker on every
 * so many of its rows from the `first`. */
void plot_curve(plot *p, size_t solver, size_t block, const char *columns, const char *with,
                size_t stride, size_t first);
/* An element's title in the key, shortened to fit. */
void plot_key_title(plot *p, const char *text, const char *after);
void plot_title(plot *p, const summary *s, size_t solver);
/* Writes an element that only puts the solver in the key. */
void plot_key_entry(plot *p, const summary *s, size_t solver, style_parts parts);

/* What follows its name in a plot, lest its points mislead; or "". */
const char *solver_caveat(const summary *s, size_t solver);
/* "#rrggbb", the same in every plot and table. */
const char *solver_colour(size_t solver);

#endif
