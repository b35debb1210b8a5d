/* Running gnuplot. */
#ifndef BENCH_REPORT_PLOTS_GNUPLOT_H
#define BENCH_REPORT_PLOTS_GNUPLOT_H

#include "bench/report/plots/plot.h"

#define GNUPLOT_MISSING "gnuplot is not installed (the package is gnuplot-nox on Debian and Ubuntu)"

typedef struct {
    const char *name; /* and the files' extension */
    plot_target target;
    const char *terminal;
    double scale; /* the terminal's units in a pixel */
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

/* Runs a finished script in a folder, and adds what it prints to `printed`. The user's ~/.gnuplot
 * is not read. */
gnuplot_status run_gnuplot(const document *script, const char *folder, document *printed,
                           hdx_error *error);

#endif
