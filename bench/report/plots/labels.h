/* Names beside the points of a plot, each clear of the others and of the points. */
#ifndef BENCH_REPORT_PLOTS_LABELS_H
#define BENCH_REPORT_PLOTS_LABELS_H

#include "bench/report/plots/plot.h"

typedef struct {
    const char *name, *colour;
    double x, y; /* as shares of the axes, from 0 to 1 */
} named_point;

/* The plot must be laid out. A name that has no room is left to the key. At most
 * EXPERIMENT_MAX_SOLVERS points. */
void plot_point_names(plot *p, const named_point *points, size_t count);

#endif
