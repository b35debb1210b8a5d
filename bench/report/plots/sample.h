/* The values that plots are made of. */
#ifndef BENCH_REPORT_PLOTS_SAMPLE_H
#define BENCH_REPORT_PLOTS_SAMPLE_H

#include "bench/stats/summary.h"

/* Each is NAN where nothing is known. */
typedef double plot_measure(const summary *s, size_t instance, size_t solver);
/* INFINITY where the solver ran and did not finish. */
plot_measure plotted_seconds;
/* Their means are PAR2, coverage and quality. */
plot_measure plotted_par2, plotted_coverage, plotted_quality;

/* The same as plotted_seconds(), for any metric. */
double plotted_metric(const summary *s, size_t instance, size_t solver, hdx_metric metric);
bool has_metric(const summary *s, size_t solver, hdx_metric metric);
bool any_has_metric(const summary *s, hdx_metric metric);
/* The metrics that are worth a plot, the time first. Gives their number. */
size_t plotted_metrics(const summary *s, hdx_metric metrics[MOST_METRICS]);
/* "Time", "Nodes", or its own name. */
const char *metric_title(const summary *s, hdx_metric metric);
/* Whether some answers are better than others, and some solver may give a worse one. */
bool quality_differs(const summary *s);

/* For the names of files, in which nothing is a user's: "time", "nodes", "metric1". */
typedef struct {
    char text[32];
} metric_word;

metric_word metric_file_word(const summary *s, hdx_metric metric);

/* Fills `values` with those that are known, and gives their number. */
size_t known_values(const summary *s, plot_measure *measure, size_t solver, const size_t *instances,
                    size_t count, double *values);
/* Each may reorder the values, and is NAN for none. A median is INFINITY unless over half of them
 * are finite. */
typedef double plot_average(double *values, size_t count);
plot_average censored_median, known_mean;

#endif
