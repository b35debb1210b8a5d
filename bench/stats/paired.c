#include "bench/stats/paired.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/array.h"
#include "support/error.h"

/* A sample often lacks the rare instances on which two solvers differ most, and Student's interval
 * then covers too little. By the rule of three, a kind that makes up 3 / n of the instances is
 * missing from 1 sample of n in 20. So the interval is widened by what such a kind would move the
 * mean, if the solvers differed 20 times on it. */
#define UNSEEN_INSTANCES 3
#define UNSEEN_FACTOR 20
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
    const double unseen = widened ? UNSEEN_INSTANCES * log(UNSEEN_FACTOR) : 0;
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

double student_test(double total, double squares, size_t count, double shared_error)
{
    const double n = (double)count, mean = total / n;
    if (!(mean > 0))
        return 1;
    const double own = fmax(squares / n - mean * mean, 0) / (n - 1);
    const double variance = own + shared_error * shared_error;
    if (variance < mean * mean * DBL_EPSILON)
        return LEAST_P;
    /* Satterthwaite's degrees of freedom, where the shared error is known. */
    const double freedom = fmin((n - 1) * (variance / own) * (variance / own), fmax(n, 1000));
    return fmax(2 * gsl_cdf_tdist_Q(mean / sqrt(variance), freedom), LEAST_P);
}

enum {
    BINS_PER_OCTAVE = 8,
    OCTAVES = 40,
    BINS = BINS_PER_OCTAVE * OCTAVES,
    NEWTON_STEPS = 50,
    REACH_OF_NOISE = 6, /* standard deviations */
};

/* Values of nearly one size. */
typedef struct {
    double count, total;
} bin;

/* The chance that a random subset of the values, plus normal noise of this variance, sums to at
 * most `bound`, by the saddlepoint approximation in Barndorff-Nielsen's form. Newton's method
 * climbs to the saddlepoint from below. */
static double chance_of_small_sum(const bin *bins, size_t count, double variance, double bound)
{
    double slope = 0, curvature = 0;
    for (int step = 0; step < NEWTON_STEPS; step++) {
        double excess = -bound - variance * slope;
        curvature = variance;
        for (const bin *b = bins; b < bins + count; b++) {
            const double size = b->total / b->count;
            const double share = step == 0 ? 0.5 : 1 / (1 + exp(slope * size));
            excess += b->total * share;
            curvature += b->total * size * share * (1 - share);
        }
        /* Away from the tail, the normal approximation is good enough. */
        if (step == 0 && excess <= sqrt(curvature))
            return curvature > 0 ? gsl_cdf_ugaussian_Q(excess / sqrt(curvature)) : 1;
        if (excess * excess < 1e-4 * curvature)
            break;
        slope += excess / curvature;
    }
    double exponent = slope * (bound + variance * slope / 2);
    for (const bin *b = bins; b < bins + count; b++)
        exponent += b->count * (log1p(exp(-slope * b->total / b->count)) - M_LN2);
    const double w = sqrt(-2 * exponent), u = slope * sqrt(curvature);
    return gsl_cdf_ugaussian_Q(w + log(u / w) / w);
}

/* Puts the sizes up to `most` in bins, as shares of it, and gives the number of bins. */
static size_t fill_bins(bin bins[BINS], const double *differences, size_t count, double most)
{
    size_t used = 0;
    if (count > BINS)
        memset(bins, 0, BINS * sizeof *bins);
    for (size_t i = 0; i < count; i++) {
        const double size = fabs(differences[i]) / most;
        if (!(size > 0 && size <= 1))
            continue;
        if (count <= BINS) {
            bins[used++] = (bin){1, size};
            continue;
        }
        int exponent;
        const double mantissa = frexp(size, &exponent);
        const int octave = HDX_MIN(1 - exponent, OCTAVES - 1);
        bin *b = &bins[octave * BINS_PER_OCTAVE + (int)((2 * mantissa - 1) * BINS_PER_OCTAVE)];
        b->count++;
        b->total += size;
    }
    for (size_t i = 0; count > BINS && i < BINS; i++)
        if (bins[i].count > 0)
            bins[used++] = bins[i];
    return used;
}

/* Random signs do as well as those seen when the values given a minus sum to no more than the
 * negative ones did. Each larger value must then keep its plus, which halves the chance exactly:
 * that is what heavy tails need. The rest are binned, so that the time is linear. */
double sign_flip_test(const double *differences, size_t count, double shared_error)
{
    const double noise = shared_error / 2; /* a change of sign moves the sum by twice the value */
    double against = 0, larger = 0, smaller = 0;
    for (size_t i = 0; i < count; i++)
        against += differences[i] < 0 ? -differences[i] : 0;
    const double most = against + REACH_OF_NOISE * noise;
    for (size_t i = 0; i < count; i++) {
        larger += fabs(differences[i]) > most;
        smaller += fabs(differences[i]) <= most && differences[i] != 0;
    }
    double chance = 1;
    if (smaller > 0) {
        bin bins[BINS];
        const size_t used = fill_bins(bins, differences, count, most);
        /* A smooth approximation counts only half of the signs that were seen. */
        chance = chance_of_small_sum(bins, used, (noise / most) * (noise / most), against / most) +
                 exp2(-smaller - 1);
    }
    return fmin(1, fmax(2 * fmin(chance, 1) * exp2(-larger), LEAST_P));
}

typedef struct {
    double p;
    size_t index;
} numbered_p;

static int by_p(const void *left, const void *right)
{
    const double a = ((const numbered_p *)left)->p, b = ((const numbered_p *)right)->p;
    return (a > b) - (a < b);
}

bool holm_adjust(double *p, size_t count, hdx_error *error)
{
    numbered_p *sorted = calloc(count + 1, sizeof *sorted);
    if (!sorted)
        return HDX_FAIL_MEMORY(error);
    size_t used = 0;
    for (size_t i = 0; i < count; i++)
        if (p[i] < 1)
            sorted[used++] = (numbered_p){p[i], i};
    qsort(sorted, used, sizeof *sorted, by_p);
    /* The smallest of m is multiplied by m, the next by m - 1, and none falls below the last. */
    double least = 0;
    for (size_t i = 0; i < used; i++)
        p[sorted[i].index] = least = fmax(least, fmin(1, sorted[i].p * (double)(count - i)));
    free(sorted);
    return true;
}

double lower_quartile(double *values, size_t count)
{
    return gsl_stats_select(values, 1, count, count / 4);
}
