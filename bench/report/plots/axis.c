#include "bench/report/plots/axis.h"

#include <math.h>

#include "support/array.h"

enum {
    MOST_TICS = 7,
    TIC_WIDTH = 48,
    TIC_HEIGHT = 18,
};

#define BORDER_SHARE 0.14
#define SLACK 1e-9

void axis_include(log_axis *axis, double value)
{
    if (isinf(value)) {
        axis->has_unfinished = true;
    } else if (value == 0) {
        axis->has_zero = true;
    } else if (value < 0) {
        axis->has_negative = true;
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

double round_step(double least)
{
    return round_number(index_at_most(least * (1 - 2 * SLACK)) + 1);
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
static void write_tics(FILE *script, char name, const log_axis *axis, double room)
{
    const int first = index_at_most(axis->low);
    const int last = index_at_most(axis->high);
    const double numbered = axis_share(axis, axis->high) - axis_share(axis, axis->low);
    const int most = HDX_MAX(2, HDX_MIN((int)(room * numbered), MOST_TICS));
    const int stride = last - first < most ? 1 : 3 * ((last - first - 1) / (3 * most) + 1);
    (void)fprintf(script, "set %ctics (", name);
    const char *separator = "";
    for (int index = first; index <= last; index++) {
        const double value = round_number(index);
        const double share = axis_share(axis, value);
        if (index % stride != 0 || (axis->has_zero && share * room < 0.6) ||
            (axis->has_unfinished && (1 - share) * room < 0.8))
            continue;
        (void)fprintf(script, "%s'", separator);
        write_tic_label(script, axis->unit, value);
        (void)fprintf(script, "' %g", value);
        separator = ", ";
    }
    if (axis->has_zero) {
        (void)fprintf(script, "%s'0' %g", separator, axis->start);
        separator = ", ";
    }
    if (axis->has_unfinished)
        (void)fprintf(script, "%s'DNF' %g", separator, axis->end);
    (void)fputs(")\n", script);
}

void write_axis(plot *p, char name, const log_axis *axis)
{
    /* A hair wider, so that rounding puts no point on a border outside it. */
    (void)fprintf(p->script.out, "set logscale %c\nset %crange [%g:%g]\n", name, name,
                  axis->start * 0.9999, axis->end * 1.0001);
    write_tics(p->script.out, name, axis,
               name == 'x' ? (double)p->layout.width / TIC_WIDTH
                           : (double)p->layout.height / TIC_HEIGHT);
}

axis_range write_share_axis(plot *p, double least, axis_unit unit)
{
    const bool as_percentage = unit == UNIT_PERCENTAGE;
    const int most = HDX_MAX(1, HDX_MIN(p->layout.height / TIC_HEIGHT, MOST_TICS - 1));
    const double span = fmax(1 - least, 0.004);
    const double step = round_step(span / most);
    const int steps = (int)ceil(span / step - SLACK);
    const axis_range range = {1 - steps * step - SLACK, 1 + steps * step * 0.03};
    (void)fprintf(p->script.out, "set yrange [%g:%g]\nset ytics (", range.start, range.end);
    for (int i = 0; i <= steps; i++) {
        const double value = fmax(1 - i * step, 0);
        (void)fprintf(p->script.out, "%s'%g%s' %g", i ? ", " : "",
                      as_percentage ? 100 * value : value, as_percentage ? "%%" : "", value);
    }
    (void)fputs(")\n", p->script.out);
    return range;
}

void write_placing(FILE *script, const log_axis *axis)
{
    (void)fprintf(script, "place(n) = strcol(n) eq 'Inf' ? %g : column(n) == 0 ? %g : column(n)\n",
                  axis->end, axis->start);
}
