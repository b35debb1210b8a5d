/* Logarithmic axes with round ends, units on their tics, and places for what a logarithm lacks. */
#ifndef BENCH_REPORT_PLOTS_AXIS_H
#define BENCH_REPORT_PLOTS_AXIS_H

#include <stdbool.h>
#include <stdio.h>

typedef enum {
    UNIT_SECONDS,
    UNIT_COUNT,
    UNIT_FACTOR,
} axis_unit;

/* Starts as {.unit = ...}. Include every value, then settle it. */
typedef struct {
    axis_unit unit;
    double low, high; /* of the values that are positive and finite; 0 while there is none */
    bool has_zero, has_unfinished;
    double start, end; /* once settled; beyond `low` and `high` where there is a border */
} log_axis;

/* INFINITY stands for a run that did not finish. NAN is ignored. */
void axis_include(log_axis *axis, double value);
void axis_settle(log_axis *axis);
/* Where a value goes, from 0 at the start to 1 at the end. 0 and INFINITY lie on the borders. */
double axis_share(const log_axis *axis, double value);
/* `name` is 'x' or 'y'. */
void write_axis(FILE *script, char name, const log_axis *axis);
/* Defines place(N) in the script: column N of the data, with 0 and Inf on the borders. */
void write_placing(FILE *script, const log_axis *axis);

#endif
