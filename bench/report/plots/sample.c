#include "bench/report/plots/sample.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

#define CLOCK_TICK 1e-9

static double censored(const summary *s, size_t instance, size_t solver, double value)
{
    const trial *t = experiment_trial(s->experiment, instance, solver);
    return trial_finished(t) ? value : trial_started(t) ? INFINITY : NAN;
}

double plotted_seconds(const summary *s, size_t instance, size_t solver)
{
    return censored(s, instance, solver, fmax(summary_seconds(s, instance, solver), CLOCK_TICK));
}

bool counts_nodes(const summary *s, size_t solver)
{
    const solver_summary *sum = &s->all.solvers[solver];
    return sum->finished ? !isnan(sum->metrics[HDX_METRIC_EXPANDED])
                         : !s->experiment->solvers[solver].external;
}

double plotted_nodes(const summary *s, size_t instance, size_t solver)
{
    if (!counts_nodes(s, solver))
        return NAN;
    return censored(s, instance, solver, summary_figure(s, instance, solver, HDX_METRIC_EXPANDED));
}

double plotted_par2(const summary *s, size_t instance, size_t solver)
{
    const double seconds = plotted_seconds(s, instance, solver);
    const double limit = s->experiment->settings.limits.seconds;
    return isinf(seconds) && limit > 0 ? 2 * limit : seconds;
}

double plotted_coverage(const summary *s, size_t instance, size_t solver)
{
    const double finished = censored(s, instance, solver, 1);
    return isinf(finished) ? 0 : finished;
}

double plotted_quality(const summary *s, size_t instance, size_t solver)
{
    return trial_quality(s->experiment, instance, solver);
}

size_t known_values(const summary *s, plot_measure *measure, size_t solver, const size_t *instances,
                    size_t count, double *values)
{
    size_t known = 0;
    for (size_t i = 0; i < count; i++) {
        values[known] = measure(s, instances[i], solver);
        if (!isnan(values[known]))
            known++;
    }
    return known;
}

double censored_median(double *values, size_t count)
{
    gsl_sort(values, 1, count);
    return count ? (values[(count - 1) / 2] + values[count / 2]) / 2 : NAN;
}

double known_mean(double *values, size_t count)
{
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += values[i];
    return count ? total / (double)count : NAN;
}
