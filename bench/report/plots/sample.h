/* The values that plots are made of. */
#ifndef BENCH_REPORT_PLOTS_SAMPLE_H
#define BENCH_REPORT_PLOTS_SAMPLE_H

#include "bench/stats/summary.h"

/* Each is NAN where nothing is known. */
typedef double plot_measure(const summary *s, size_t instance, size_t solver);
/* INFINITY where the solver ran and did not finish. */
plot_measure plotted_seconds, plotted_nodes;
/* Their means are PAR2, coverage and quality. */
plot_measure plotted_par2, plotted_coverage, plotted_quality;

bool counts_nodes(const summary *s, size_t solver);

/* Fills `values` with those that are known, and gives their number. */
size_t known_values(const summary *s, plot_measure *measure, size_t solver, const size_t *instances,
                    size_t count, double *values);
/* Each may reorder the values, and is NAN for none. A median is INFINITY unless over half of them
 * are finite. */
typedef double plot_average(double *values, size_t count);
plot_average censored_median, known_mean;

#endif
