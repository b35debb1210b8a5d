#include "bench/stats/describe.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

distribution describe(double *values, size_t count)
{
    if (count == 0)
        return (distribution){0, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    gsl_sort(values, 1, count);
    const double mean = gsl_stats_mean(values, 1, count);
    return (distribution){
        .count = count,
        .total = mean * (double)count,
        .mean = mean,
        .sd = count > 1 ? gsl_stats_sd_m(values, 1, count, mean) : NAN,
        .min = values[0],
        .median = gsl_stats_median_from_sorted_data(values, 1, count),
        .p90 = gsl_stats_quantile_from_sorted_data(values, 1, count, 0.90),
        .p99 = gsl_stats_quantile_from_sorted_data(values, 1, count, 0.99),
        .max = values[count - 1],
    };
}
