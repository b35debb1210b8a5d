/* Statistics of paired samples. A figure that does not exist is NAN. */
#ifndef BENCH_STATS_PAIRED_H
#define BENCH_STATS_PAIRED_H

#include <math.h>
#include <stddef.h>

#include "holedox.h"

#define SIGNIFICANCE 0.05
/* Smaller p-values are given as this one, and never as 0. */
#define LEAST_P 1e-300

/* With its 95% interval, which one pair does not have. */
typedef struct {
    double value, low, high;
} estimate;

#define NO_ESTIMATE ((estimate){NAN, NAN, NAN})

typedef struct {
    size_t pairs;
    estimate typical; /* the geometric mean of the ratios */
    /* The ratio of the totals. It has no interval: rare instances make most of a total, and no
     * sample shows that it lacks them. */
    double total;
} paired_ratios;

/* Of top[i] / bottom[i]. In the geometric mean, a value under `least` counts as `least`. */
paired_ratios paired_ratios_of(const double *top, const double *bottom, size_t count, double least);
/* The same for counts, such as nodes, where 0 counts as 1. */
paired_ratios paired_counts_of(const double *top, const double *bottom, size_t count);
/* The typical ratio with Student's own interval, for two timings of the same work, where no
 * instance can be of another kind. */
estimate repeated_ratio(const double *top, const double *bottom, size_t count, double least);
/* Turns a ratio of times into a speed-up. */
estimate estimate_inverse(estimate ratio);

/* The exact two-sided p-value; NAN without a win or a loss. */
double sign_test(size_t wins, size_t losses);
/* The next two test that paired differences sum to more than 0, and give twice the one-sided
 * p-value. `shared_error` is the standard error of a shift that all the differences share. */
/* Student's test, from the sums of the differences and of their squares. The shift is the mean's.
 */
double student_test(double total, double squares, size_t count, double shared_error);
/* The sign-flip test, which is Fisher's randomisation test. The shift is the sum's. */
double sign_flip_test(const double *differences, size_t count, double shared_error);
/* Holm's correction of `count` p-values, in place. NANs stay, and count as tests. */
bool holm_adjust(double *p, size_t count, hdx_error *error);
/* What at least three quarters of the values reach. It reorders them. */
double lower_quartile(double *values, size_t count);

#endif
