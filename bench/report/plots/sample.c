#include "bench/report/plots/sample.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

#include "bench/report/rank_tables.h"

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

bool has_metric(const summary *s, size_t solver, hdx_metric metric)
{
    const solver_summary *sum = &s->all.solvers[solver];
    if (metric == s->measured.clock)
        return true;
    if (sum->finished)
        return !isnan(sum->metrics[metric]);
    return !s->experiment->solvers[solver].external;
}

double plotted_metric(const summary *s, size_t instance, size_t solver, hdx_metric metric)
{
    if (metric == s->measured.clock)
        return plotted_seconds(s, instance, solver);
    if (!has_metric(s, solver, metric))
        return NAN;
    return censored(s, instance, solver, summary_figure(s, instance, solver, metric));
}

bool any_has_metric(const summary *s, hdx_metric metric)
{
    for (size_t solver = 0; solver < s->experiment->solver_count; solver++)
        if (has_metric(s, solver, metric))
            return true;
    return false;
}

static bool is_own_nodes(const summary *s, hdx_metric metric)
{
    return strcmp(problem_metric(s->experiment->problem, metric).name, "nodes") == 0;
}

/* Built-in solvers count much that few readers want. A program reports what its user asked for. */
static bool is_worth_a_plot(const summary *s, hdx_metric metric)
{
    /* The states expanded only repeat those of a problem's own "nodes" that are counts. */
    for (hdx_metric own = HDX_METRIC_COUNT; own < s->measured.metric_count; own++)
        if (metric == HDX_METRIC_EXPANDED && metric != s->scale.metric && is_own_nodes(s, own))
            return false;
    const bool asked = metric == HDX_METRIC_EXPANDED || metric == s->scale.metric ||
                       (metric > HDX_METRIC_EXPANDED && !s->experiment->problem->type->worker);
    return asked && any_has_metric(s, metric);
}

size_t plotted_metrics(const summary *s, hdx_metric metrics[MOST_METRICS])
{
    size_t count = 0;
    metrics[count++] = s->measured.clock;
    for (hdx_metric metric = 0; metric < s->measured.metric_count; metric++)
        if (metric != s->measured.clock && is_worth_a_plot(s, metric))
            metrics[count++] = metric;
    return count;
}

const char *metric_title(const summary *s, hdx_metric metric)
{
    return metric == s->measured.clock     ? "Time"
           : metric == HDX_METRIC_EXPANDED ? "Nodes"
                                           : problem_metric(s->experiment->problem, metric).name;
}

metric_word metric_file_word(const summary *s, hdx_metric metric)
{
    metric_word word;
    if (is_own_nodes(s, metric) && s->scale.metric != HDX_METRIC_EXPANDED)
        word = (metric_word){"nodes"};
    else if (metric >= HDX_METRIC_COUNT)
        (void)snprintf(word.text, sizeof word.text, "metric%d", (int)metric - HDX_METRIC_COUNT + 1);
    else
        (void)snprintf(word.text, sizeof word.text, "%s",
                       metric == s->measured.clock     ? "time"
                       : metric == HDX_METRIC_EXPANDED ? "nodes"
                                                       : hdx_metrics[metric].name);
    return word;
}

bool quality_differs(const summary *s)
{
    return s->experiment->problem->goal != GOAL_EQUAL && reports_quality(s);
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
