#include "bench/stats/paired.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

#include "support/array.h"
#include "support/error.h"

/* A sample often lacks the rare instances on which two solvers differ most, and Student's interval
 * then covers too little. So it is widened by what one more pair would move the mean, were its
 * logarithm this many deviations out, or this far. `make benchmark-conclusions` checks the choice.
 */
#define UNSEEN_DEVIATIONS 30
#define MOST_UNSEEN_LOG 7
/* Counts are often equal on all but a few instances, so a small sample shows no deviation at all.
 */
#define FEWEST_COUNTS_FOR_INTERVAL 100

/* Welford's running mean and sum of squared deviations. */
typedef struct {
    double count, mean, squares;
} moments;

static void observe(moments *m, double value)
{
    const double deviation = value - m->mean;
    m->count++;
    m->mean += deviation / m->count;
    m->squares += deviation * (value - m->mean);
}

static estimate geometric_mean(const double *top, const double *bottom, size_t count, double least,
                               bool widened)
{
    moments logs = {0};
    for (size_t i = 0; i < count; i++)
        observe(&logs, log(fmax(top[i], least) / fmax(bottom[i], least)));
    const double ratio = count > 0 ? exp(logs.mean) : NAN;
    if (count < 2)
        return (estimate){ratio, NAN, NAN};
    const double deviation = sqrt(logs.squares / (logs.count - 1));
    const double unseen = widened ? fmin(UNSEEN_DEVIATIONS * deviation, MOST_UNSEEN_LOG) : 0;
    const double factor =
        exp(gsl_cdf_tdist_Qinv(SIGNIFICANCE / 2, logs.count - 1) * deviation / sqrt(logs.count) +
            unseen / logs.count);
    return isfinite(ratio * factor) ? (estimate){ratio, ratio / factor, ratio * factor}
                                    : (estimate){ratio, NAN, NAN};
}

paired_ratios paired_ratios_of(const double *top, const double *bottom, size_t count, double least)
{
    double top_total = 0, bottom_total = 0;
    for (size_t i = 0; i < count; i++) {
        top_total += top[i];
        bottom_total += bottom[i];
    }
    return (paired_ratios){count, geometric_mean(top, bottom, count, least, true),
                           bottom_total > 0 ? top_total / bottom_total : NAN};
}

paired_ratios paired_counts_of(const double *top, const double *bottom, size_t count)
{
    paired_ratios ratios = paired_ratios_of(top, bottom, count, 1);
    if (count < FEWEST_COUNTS_FOR_INTERVAL)
        ratios.typical.low = ratios.typical.high = NAN;
    return ratios;
}

estimate repeated_ratio(const double *top, const double *bottom, size_t count, double least)
{
    return geometric_mean(top, bottom, count, least, false);
}

estimate estimate_inverse(estimate ratio)
{
    return ratio.value > 0 ? (estimate){1 / ratio.value, 1 / ratio.high, 1 / ratio.low}
                           : NO_ESTIMATE;
}

double sign_test(size_t wins, size_t losses)
{
    if (wins + losses == 0)
        return NAN;
    /* gsl_cdf_binomial_P() stops converging for large samples, so the tail is summed from its
     * largest term outwards. */
    const unsigned trials = (unsigned)(wins + losses), fewer = (unsigned)HDX_MIN(wins, losses);
    double term = gsl_ran_binomial_pdf(fewer, 0.5, trials), tail = term;
    for (unsigned k = fewer; k > 0 && term > tail * DBL_EPSILON; k--) {
        term *= (double)k / (trials - k + 1);
        tail += term;
    }
    return fmin(1, fmax(2 * tail, LEAST_P));
}

enum {
    BINS_PER_OCTAVE = 8,
    OCTAVES = 40,
    NEWTON_STEPS = 20,
};

/* Values of nearly one size. */
typedef struct {
    double count, total;
} bin;

/* Chernoff's bound on the logarithm of the chance that a random subset sums to at most 1. Any
 * slope gives a bound, and Newton's method climbs to the best from below. */
static double log_chernoff_bound(const bin *bins, size_t count)
{
    double slope = 0;
    for (int step = 0; step < NEWTON_STEPS; step++) {
        double excess = -1, curvature = 0;
        for (const bin *b = bins; b < bins + count; b++) {
            const double size = b->total / b->count, share = 1 / (1 + exp(slope * size));
            excess += b->total * share;
            curvature += b->total * size * share * (1 - share);
        }
        if (excess <= 0 || excess * excess < 1e-6 * curvature)
            break;
        slope += excess / curvature;
    }
    double bound = slope;
    for (const bin *b = bins; b < bins + count; b++)
        bound += b->count * (log1p(exp(-slope * b->total / b->count)) - M_LN2);
    return bound;
}

/* Random signs do as well as those seen when the values given a minus sum to no more than the
 * negative ones did. Each larger value must then keep its plus, which halves the chance exactly:
 * that is what heavy tails need. The rest are binned, so that the time is linear. */
double sign_flip_test(const double *differences, size_t count)
{
    double against = 0, larger = 0;
    for (size_t i = 0; i < count; i++)
        against += differences[i] < 0 ? -differences[i] : 0;
    bin bins[BINS_PER_OCTAVE * OCTAVES] = {0};
    for (size_t i = 0; i < count; i++) {
        const double size = fabs(differences[i]);
        larger += size > against;
        if (size == 0 || size > against)
            continue;
        int exponent;
        const double mantissa = frexp(size / against, &exponent);
        const int octave = HDX_MIN(1 - exponent, OCTAVES - 1);
        bin *b = &bins[octave * BINS_PER_OCTAVE + (int)((2 * mantissa - 1) * BINS_PER_OCTAVE)];
        b->count++;
        b->total += size / against;
    }
    size_t used = 0;
    for (size_t i = 0; i < HDX_COUNT_OF(bins); i++)
        if (bins[i].total > 0)
            bins[used++] = bins[i];
    return fmin(1, fmax(2 * exp(log_chernoff_bound(bins, used) - larger * M_LN2), LEAST_P));
}

bool holm_adjust(double *p, size_t count, hdx_error *error)
{
    double *keys = calloc(count + 1, sizeof *keys);
    size_t *order = calloc(count + 1, sizeof *order);
    const bool ok = keys && order;
    for (size_t i = 0; ok && i < count; i++)
        keys[i] = isnan(p[i]) ? INFINITY : p[i];
    if (ok)
        gsl_sort_index(order, keys, 1, count);
    /* The smallest of m is multiplied by m, the next by m - 1, and none falls below the last. */
    double least = 0;
    for (size_t i = 0; ok && i < count && !isnan(p[order[i]]); i++)
        p[order[i]] = least = fmax(least, fmin(1, p[order[i]] * (double)(count - i)));
    free(keys);
    free(order);
    return ok || HDX_FAIL_MEMORY(error);
}

double lower_quartile(double *values, size_t count)
{
    return gsl_stats_select(values, 1, count, count / 4);
}
