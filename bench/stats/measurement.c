#include "bench/stats/measurement.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "support/array.h"
#include "support/error.h"

run_record measured_run(const measurements *m, size_t instance, size_t solver, uint32_t round)
{
    const experiment *e = m->experiment;
    run_record run = experiment_run(e, experiment_last_run(e, instance, solver) - 1);
    while (run.round > round)
        run = experiment_run(e, run.previous - 1);
    return run;
}

/* Runs lie in the order in which they were made, so a walk by instance misses the cache at each. */
static void prefetch_ahead(const experiment *e, size_t instance, size_t solver)
{
    const size_t ahead = 8;
    if (instance + 2 * ahead >= e->instance_count)
        return;
    const uint32_t near = experiment_last_run(e, instance + ahead, solver);
    const uint32_t far = experiment_last_run(e, instance + 2 * ahead, solver);
    if (near != 0 && far != 0)
        experiment_prefetch_runs(e, near - 1, far - 1);
}

/* A round that did not finish has INFINITY. */
static void put_in_scratch(const measurements *m, const run_record *run, size_t rounds)
{
    const bool finished = hdx_stop_is_answer(run->result.stop);
    for (hdx_metric metric = 0; metric < m->metric_count; metric++)
        m->scratch[metric * rounds + run->round] =
            finished ? run->result.metrics[metric] : INFINITY;
}

static void fill_scratch(const measurements *m, size_t instance, size_t solver)
{
    const trial *t = experiment_trial(m->experiment, instance, solver);
    for (uint32_t link = trial_finished(t) ? experiment_last_run(m->experiment, instance, solver)
                                           : 0;
         link != 0;) {
        const run_record run = experiment_run(m->experiment, link - 1);
        put_in_scratch(m, &run, t->rounds);
        link = run.previous;
    }
}

/* With a penalty of NAN, a round that did not finish is left out. */
static double over_samples(const double *values, uint32_t rounds, double penalty, bool peak)
{
    double total = 0, most = -INFINITY, count = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        if (values[round] == INFINITY && isnan(penalty))
            continue;
        const double value = values[round] == INFINITY ? penalty : values[round];
        total += value;
        most = HDX_MAX(most, value);
        count++;
    }
    return peak && !isnan(total) ? most : total / count;
}

/* Of the trial in the scratch, in the metric's own unit; NAN if a round lacks it. */
static double over_rounds(const measurements *m, const trial *t, hdx_metric metric, double penalty)
{
    if (!trial_finished(t))
        return NAN;
    double *values = m->scratch + (size_t)metric * t->rounds, least = values[0], most = least;
    if (t->randomised)
        return over_samples(values, t->rounds, penalty, metric_is_peak(metric));
    for (uint32_t round = 0; round < t->rounds; round++) {
        if (isnan(values[round]))
            return NAN;
        least = HDX_MIN(least, values[round]);
        most = HDX_MAX(most, values[round]);
    }
    return least == most || metric_is_peak(metric) ? most : gsl_stats_median(values, 1, t->rounds);
}

void measured_metrics(const measurements *m, size_t instance, size_t solver,
                      double metrics[MOST_METRICS])
{
    const trial *t = experiment_trial(m->experiment, instance, solver);
    prefetch_ahead(m->experiment, instance, solver);
    fill_scratch(m, instance, solver);
    for (hdx_metric metric = 0; metric < m->metric_count; metric++) {
        const double value = over_rounds(m, t, metric, NAN);
        metrics[metric] = metric < HDX_METRIC_COUNT ? floor(value) : value;
    }
}

double measured_figure(const measurements *m, size_t instance, size_t solver, hdx_metric metric)
{
    if (metric == m->clock)
        return measured_seconds(m, instance, solver);
    if (metric == HDX_METRIC_EXPANDED)
        return m->nodes[instance * m->experiment->solver_count + solver];
    const trial *t = experiment_trial(m->experiment, instance, solver);
    if (t->randomised) {
        fill_scratch(m, instance, solver);
        return amount_figure(over_rounds(m, t, metric, m->penalties[metric]), metric);
    }
    double metrics[MOST_METRICS];
    measured_metrics(m, instance, solver, metrics);
    return metric_figure(metrics, metric);
}

double measured_success(const measurements *m, size_t instance, size_t solver)
{
    const trial *t = experiment_trial(m->experiment, instance, solver);
    if (!trial_finished(t) || !t->limited)
        return trial_finished(t);
    double finished = 0;
    for (uint32_t link = experiment_last_run(m->experiment, instance, solver); link != 0;) {
        const run_record run = experiment_run(m->experiment, link - 1);
        finished += hdx_stop_is_answer(run.result.stop);
        link = run.previous;
    }
    return finished / t->rounds;
}

void find_penalties(const measurements *m, double penalties[MOST_METRICS])
{
    const experiment *e = m->experiment;
    double least[MOST_METRICS] = {0}, most[MOST_METRICS] = {0};
    for (size_t i = 0; i < e->run_count; i++) {
        const run_record run = experiment_run(e, i);
        for (hdx_metric metric = 0; metric < m->metric_count; metric++) {
            least[metric] = fmin(least[metric], run.result.metrics[metric]);
            most[metric] = fmax(most[metric], run.result.metrics[metric]);
        }
        if (run.result.stop == HDX_STOP_EXPANSION_LIMIT)
            most[HDX_METRIC_EXPANDED] =
                fmax(most[HDX_METRIC_EXPANDED], (double)e->settings.limits.expansions);
    }
    /* Where values go below 0, twice the most is counted from the least. */
    for (hdx_metric metric = 0; metric < m->metric_count; metric++)
        penalties[metric] = most[metric] > least[metric] ? 2 * most[metric] - least[metric] : 1;
    if (e->settings.limits.seconds > 0)
        penalties[m->clock] = 2e9 * e->settings.limits.seconds;
}

static bool any_randomised(const experiment *e)
{
    for (size_t solver = 0; solver < e->solver_count; solver++)
        if (e->solvers[solver].randomised)
            return true;
    return false;
}

static void note_run(measurements *m, const run_record *run, size_t link)
{
    const run_result *made = &run->result;
    solver_runs *solver = &m->solvers[run->solver];
    m->disturbed += run->disturbed;
    m->expansion_limit = m->expansion_limit || made->stop == HDX_STOP_EXPANSION_LIMIT;
    solver->improves = solver->improves || made->improvement_count > 0;
    if (solver->first_reason == 0 && !made->checker_failed &&
        (made->reason || made->stop == HDX_STOP_GAVE_UP))
        solver->first_reason = link;
}

static void measure_trial(measurements *m, size_t instance, size_t solver)
{
    const trial *t = experiment_trial(m->experiment, instance, solver);
    const size_t index = instance * m->experiment->solver_count + solver;
    for (uint32_t link = experiment_last_run(m->experiment, instance, solver); link != 0;) {
        const run_record run = experiment_run(m->experiment, link - 1);
        note_run(m, &run, link);
        put_in_scratch(m, &run, t->rounds);
        m->gave_up[index] |= t->outcome == RUN_TIMEOUT && run.result.stop == HDX_STOP_GAVE_UP;
        const bool charged = t->randomised && !hdx_stop_is_answer(run.result.stop);
        if (m->round_seconds)
            m->round_seconds[m->first[index] + run.round] =
                (float)metric_figure(charged ? m->penalties : run.result.metrics, m->clock);
        link = run.previous;
    }
    m->seconds[index] = over_rounds(m, t, m->clock, m->penalties[m->clock]) / 1e9;
    m->nodes[index] = over_rounds(m, t, HDX_METRIC_EXPANDED, m->penalties[HDX_METRIC_EXPANDED]);
    if (m->first)
        m->first[index + 1] = m->first[index] + t->rounds;
}

/* Imported times are often rounded, so there 0 counts as half of the shortest other time. */
static double least_seconds(const measurements *m, size_t trials)
{
    double least = INFINITY;
    for (size_t i = 0; m->experiment->problem->imported && i < trials; i++)
        least = m->seconds[i] > 0 ? fmin(least, m->seconds[i]) : least;
    return least < INFINITY ? least / 2 : 1e-9;
}

bool measure_trials(measurements *m, const experiment *e, hdx_error *error)
{
    const size_t trials = e->instance_count * e->solver_count;
    const size_t rounds = HDX_MIN(e->run_count, e->settings.rounds);
    *m = (measurements){.experiment = e,
                        .metric_count = problem_metric_count(e->problem),
                        .clock = e->settings.by_cpu_time ? HDX_METRIC_CPU : HDX_METRIC_WALL,
                        .solvers = calloc(e->solver_count + 1, sizeof *m->solvers),
                        .seconds = calloc(trials + 1, sizeof *m->seconds),
                        .nodes = calloc(trials + 1, sizeof *m->nodes),
                        .gave_up = calloc(trials + 1, sizeof *m->gave_up),
                        .first = rounds > 1 ? calloc(trials + 1, sizeof *m->first) : NULL,
                        .round_seconds =
                            rounds > 1 ? calloc(e->run_count + 1, sizeof *m->round_seconds) : NULL,
                        .scratch = calloc((rounds + 1) * MOST_METRICS, sizeof *m->scratch)};
    if (!m->solvers || !m->seconds || !m->nodes || !m->gave_up ||
        (rounds > 1 && (!m->first || !m->round_seconds)) || !m->scratch) {
        measurements_free(m);
        return HDX_FAIL_MEMORY(error);
    }
    if (any_randomised(e))
        find_penalties(m, m->penalties);
    for (size_t instance = 0; instance < e->instance_count; instance++)
        for (size_t solver = 0; solver < e->solver_count; solver++) {
            prefetch_ahead(e, instance, solver);
            measure_trial(m, instance, solver);
        }
    m->least_seconds = least_seconds(m, trials);
    return true;
}

void measurements_free(measurements *m)
{
    free(m->solvers);
    free(m->seconds);
    free(m->nodes);
    free(m->gave_up);
    free(m->first);
    free(m->round_seconds);
    free(m->scratch);
    *m = (measurements){0};
}

static bool timed_as_the_first(const experiment *e, uint32_t extension)
{
    return extension == 0 ||
           (extension <= e->extension_count && e->extensions[extension - 1].comparable);
}

bool times_are_comparable(const experiment *e, size_t a, size_t b)
{
    const uint32_t first = e->solvers[a].extension, second = e->solvers[b].extension;
    return first == second || (timed_as_the_first(e, first) && timed_as_the_first(e, second));
}
