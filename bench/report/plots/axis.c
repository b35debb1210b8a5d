#include "bench/report/plots/axis.h"

#include <math.h>

enum {
    MOST_TICS = 7,
};

#define BORDER_SHARE 0.14
#define SLACK 1e-9

void axis_include(log_axis *axis, double value)
{
    if (isinf(value)) {
        axis->has_unfinished = true;
    } else if (value == 0) {
        axis->has_zero = true;
    } else if (value > 0) {
        axis->low = axis->high > 0 ? fmin(axis->low, value) : value;
        axis->high = fmax(axis->high, value);
    }
}

/* The round numbers 1, 2, 5, 10, 20 and so on, in both directions from number 0, which is 1. */
static double round_number(int index)
{
    const int decade = (int)floor(index / 3.0);
    return (const double[]){1, 2, 5}[index - 3 * decade] * pow(10, decade);
}

static int index_at_most(double value)
{
    int index = 3 * (int)ceil(log10(value) + SLACK);
    while (round_number(index) > value * (1 + SLACK))
        index--;
    return index;
}

void axis_settle(log_axis *axis)
{
    if (axis->high == 0)
        axis->low = axis->high = 1;
    const int first = index_at_most(axis->low);
    const int last = index_at_most(axis->high * (1 - 2 * SLACK)) + 1;
    axis->low = round_number(first);
    axis->high = round_number(last > first ? last : first + 1);
    const double border = pow(axis->high / axis->low, BORDER_SHARE);
    axis->start = axis->has_zero ? axis->low / border : axis->low;
    axis->end = axis->has_unfinished ? axis->high * border : axis->high;
}

static double axis_place(const log_axis *axis, double value)
{
    return fmax(axis->start, fmin(value, axis->end));
}

double axis_share(const log_axis *axis, double value)
{
    return log(axis_place(axis, value) / axis->start) / log(axis->end / axis->start);
}

static void write_tic_label(FILE *script, axis_unit unit, double value)
{
    static const char *const times[] = {" ns", " µs", " ms", " s"};
    static const char *const counts[] = {"", "k", "M", "G"};
    if (unit == UNIT_FACTOR) {
        (void)fprintf(script, "%g×", value);
        return;
    }
    size_t step = 0;
    for (value *= unit == UNIT_SECONDS ? 1e9 : 1; value > 999 && step < 3; step++)
        value /= 1000;
    (void)fprintf(script, "%g%s", value, (unit == UNIT_SECONDS ? times : counts)[step]);
}

/* Each round number where few fit, and otherwise some of the powers of ten. */
static void write_tics(FILE *script, char name, const log_axis *axis)
{
    const int first = index_at_most(axis->low);
    const int last = index_at_most(axis->high);
    const int stride = last - first < MOST_TICS ? 1 : 3 * ((last - first) / (3 * MOST_TICS) + 1);
    (void)fprintf(script, "set %ctics (", name);
    const char *separator = "";
    for (int index = first; index <= last; index++) {
        if (index % stride != 0)
            continue;
        (void)fprintf(script, "%s'", separator);
        write_tic_label(script, axis->unit, round_number(index));
        (void)fprintf(script, "' %g", round_number(index));
        separator = ", ";
    }
    if (axis->has_zero)
        (void)fprintf(script, ", '0' %g", axis->start);
    if (axis->has_unfinished)
        (void)fprintf(script, ", 'DNF' %g", axis->end);
    (void)fputs(")\n", script);
}

void write_axis(FILE *script, char name, const log_axis *axis)
{
    /* A hair wider, so that rounding puts no point on a border outside it. */
    (void)fprintf(script, "set logscale %c\nset %crange [%g:%g]\n", name, name,
                  axis->start * 0.9999, axis->end * 1.0001);
    write_tics(script, name, axis);
}

void write_placing(FILE *script, const log_axis *axis)
{
    (void)fprintf(script, "place(n) = strcol(n) eq 'Inf' ? %g : column(n) == 0 ? %g : column(n)\n",
                  axis->end, axis->start);
}
