/* Running gnuplot. */
#ifndef BENCH_REPORT_PLOTS_GNUPLOT_H
#define BENCH_REPORT_PLOTS_GNUPLOT_H

#include "bench/report/plots/plot.h"

#define GNUPLOT_MISSING "gnuplot is not installed (the package is gnuplot-nox on Debian and Ubuntu)"

typedef struct {
    const char *name; /* and the files' extension */
    plot_target target;
    const char *terminal;
    double scale;       /* the terminal's units in a pixel */
    const char *ending; /* that every whole image has */
    file_kind kind;
} image_format;

extern const image_format *const svg_format;
const image_format *image_format_named(const char *name, hdx_error *error);
/* The lines that come before a plot's script. */
void write_terminal(FILE *script, const image_format *format, const plot *p);

typedef enum {
    GNUPLOT_DONE,
    GNUPLOT_ABSENT,
    GNUPLOT_FAILED, /* see the error */
} gnuplot_status;

/* Starts `image`, which must be freed whatever happens, and finishes it if the plot is drawn.
 * gnuplot touches no file, and does not read the user's ~/.gnuplot. */
gnuplot_status draw_plot(document *image, const plot *p, const image_format *format,
                         hdx_error *error);

#endif
