#include "bench/stats/paired.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <math.h>

#include "support/array.h"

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

/* Student's interval, made on the scale of logarithms. */
static estimate with_interval(double ratio, double log_variance, double count)
{
    if (count < 2)
        return (estimate){ratio, NAN, NAN};
    const double factor = exp(gsl_cdf_tdist_Qinv(SIGNIFICANCE / 2, count - 1) * sqrt(log_variance));
    return isfinite(ratio * factor) ? (estimate){ratio, ratio / factor, ratio * factor}
                                    : (estimate){ratio, NAN, NAN};
}

static estimate geometric_mean(const double *top, const double *bottom, size_t count, double least)
{
    moments logs = {0};
    for (size_t i = 0; i < count; i++)
        observe(&logs, log(fmax(top[i], least) / fmax(bottom[i], least)));
    return with_interval(exp(logs.mean), logs.squares / (logs.count - 1) / logs.count, logs.count);
}

/* The variance is the jackknife's. It takes linear time and no random numbers, and widens, as it
 * should, where one pair makes most of a total. Where one makes all of it, there is no interval. */
static estimate ratio_of_totals(const double *top, const double *bottom, size_t count)
{
    double top_total = 0, bottom_total = 0;
    for (size_t i = 0; i < count; i++) {
        top_total += top[i];
        bottom_total += bottom[i];
    }
    if (bottom_total == 0)
        return NO_ESTIMATE;
    moments logs = {0};
    for (size_t i = 0; i < count; i++)
        observe(&logs, log((top_total - top[i]) / (bottom_total - bottom[i])));
    return with_interval(top_total / bottom_total, logs.squares * (logs.count - 1) / logs.count,
                         logs.count);
}

paired_ratios paired_ratios_of(const double *top, const double *bottom, size_t count, double least)
{
    if (count == 0)
        return (paired_ratios){0, NO_ESTIMATE, NO_ESTIMATE};
    return (paired_ratios){count, geometric_mean(top, bottom, count, least),
                           ratio_of_totals(top, bottom, count)};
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

void holm_adjust(const double *p, double *adjusted, size_t count)
{
    /* The smallest of m p-values is multiplied by m, the next by m - 1, and so on... */
    for (size_t i = 0; i < count; i++) {
        size_t smaller = 0;
        for (size_t j = 0; j < count; j++)
            smaller += p[j] < p[i];
        adjusted[i] = isnan(p[i]) ? NAN : fmin(1, p[i] * (double)(count - smaller));
    }
    /* ...and none may then be less than one before it. */
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            if (p[j] < p[i] && adjusted[j] > adjusted[i])
                adjusted[i] = adjusted[j];
}
