/* Plots as files: NAME.gp draws the image from NAME.dat. */
#ifndef BENCH_REPORT_PLOTS_FOLDER_H
#define BENCH_REPORT_PLOTS_FOLDER_H

#include "bench/report/plots/gnuplot.h"

typedef struct {
    const char *folder;
    const image_format *format; /* NULL is SVG */
    plot_size size;
    const char *const *names; /* of the plots that are wanted, as shell patterns; none means all */
    size_t name_count;
} plot_request;

/* Makes the folder if need be. It changes nothing if one of the scripts there has been edited, or
 * if gnuplot fails. Without gnuplot it writes the scripts and data, and then fails. */
bool save_plot_folder(const plot_request *request, const summary *s, FILE *messages,
                      hdx_error *error);

/* The same for finished plots. `images` has a {0} for each, which the caller frees. */
bool save_plot_set(const char *folder, const plot_set *set, const image_format *format,
                   document *images, hdx_error *error);

#endif
