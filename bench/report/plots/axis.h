/* Logarithmic axes with round ends, units on their tics, and places for what a logarithm lacks. */
#ifndef BENCH_REPORT_PLOTS_AXIS_H
#define BENCH_REPORT_PLOTS_AXIS_H

#include "bench/report/plots/plot.h"

typedef enum {
    UNIT_SECONDS,
    UNIT_COUNT,
    UNIT_FACTOR,
    /* These run up to 1, and are for write_share_axis(). */
    UNIT_PERCENTAGE,
    UNIT_SCORE,
} axis_unit;

/* Starts as {.unit = ...}. Include every value, then settle it. */
typedef struct {
    axis_unit unit;
    double low, high; /* of the values that are positive and finite; 0 while there is none */
    bool has_zero, has_unfinished;
    bool has_negative; /* for which it has no place */
    double start, end; /* once settled; beyond `low` and `high` where there is a border */
} log_axis;

/* The first of 0.1, 0.2, 0.5, 1, 2 and so on that is at least so much. */
double round_step(double least);
/* INFINITY stands for a run that did not finish. NAN is ignored. */
void axis_include(log_axis *axis, double value);
void axis_settle(log_axis *axis);
/* Where a value goes, from 0 at the start to 1 at the end. 0 and INFINITY lie on the borders. */
double axis_share(const log_axis *axis, double value);
/* `name` is 'x' or 'y'. It has as many tics as fit the plot, which must be laid out. */
void write_axis(plot *p, char name, const log_axis *axis);

typedef struct {
    double start, end;
} axis_range;

/* A y axis from `least` to 1, as a percentage or a score. */
axis_range write_share_axis(plot *p, double least, axis_unit unit);
/* Defines place(N) in the script: column N of the data, with 0 and Inf on the borders. */
void write_placing(FILE *script, const log_axis *axis);

#endif
