#include "bench/stats/costs.h"

#include "support/array.h"
#include "support/error.h"

bool runs_can_be_units(const experiment *e)
{
    return e->instance_count == 1 ||
           (e->instance_count < FEWEST_UNITS && !e->problem->type->worker);
}

static uint32_t rounds_as_units(const experiment *e)
{
    if (!runs_can_be_units(e))
        return 0;
    uint32_t rounds = e->settings.rounds;
    for (size_t instance = 0; instance < e->instance_count; instance++)
        for (size_t solver = 0; solver < e->solver_count; solver++) {
            const trial *t = experiment_trial(e, instance, solver);
            if (trial_finished(t))
                rounds = HDX_MIN(rounds, t->rounds);
        }
    return rounds > 1 ? rounds : 0;
}

cost_scale cost_scale_of(const measurements *m, hdx_metric metric)
{
    const experiment *e = m->experiment;
    cost_scale scale = {metric, 2 * e->settings.limits.seconds, .rounds = rounds_as_units(e)};
    if (metric != m->clock || scale.penalty == 0) {
        double penalties[MOST_METRICS];
        find_penalties(m, penalties);
        scale.penalty = metric_figure(penalties, metric);
    }
    scale.smallest = scale.penalty;
    for (size_t instance = 0; instance < e->instance_count; instance++)
        for (size_t solver = 0; solver < e->solver_count; solver++) {
            const double size = fabs(measured_figure(m, instance, solver, metric));
            if (size > 0 && size < scale.smallest)
                scale.smallest = size;
        }
    return scale;
}

double log_cost(const cost_scale *scale, double cost)
{
    const double size = fabs(cost) / scale->smallest;
    return copysign(size < 1 ? size : 1 + log(size), cost);
}

/* A trial ends with the round that fails, which also stands for those that were not made. */
static double run_cost(const measurements *m, size_t instance, size_t solver, uint32_t round,
                       hdx_metric metric)
{
    const trial *t = experiment_trial(m->experiment, instance, solver);
    const bool finished =
        trial_finished(t) || (!t->randomised && t->outcome < RUN_WRONG && round + 1 < t->rounds);
    return finished ? round_figure(m, instance, solver, round, metric) : NAN;
}

bool cost_column_fill(cost_column *column, const measurements *m, const cost_scale *scale,
                      size_t solver, instance_subset chosen, hdx_error *error)
{
    const bool batched = metric_is_time(scale->metric) && scale->rounds == 0;
    *column = (cost_column){.solver = solver,
                            .span = batched ? batch_span(m->experiment, solver) : 1,
                            .count = units_in(scale, chosen.count)};
    column->costs = calloc(column->count + 1, sizeof *column->costs);
    column->logs = calloc(column->count + 1, sizeof *column->logs);
    if (!column->costs || !column->logs)
        return HDX_FAIL_MEMORY(error);
    double *next = column->costs;
    for (size_t i = 0; i < chosen.count; i++) {
        const double cost = measured_figure(m, chosen.instances[i], solver, scale->metric);
        if (isnan(cost))
            column->failures++;
        else
            column->total += cost;
        if (scale->rounds == 0)
            *next++ = cost;
        for (uint32_t round = 0; round < scale->rounds; round++)
            *next++ = run_cost(m, chosen.instances[i], solver, round, scale->metric);
    }
    for (size_t i = 0; i < column->count; i++)
        column->logs[i] =
            (float)log_cost(scale, isnan(column->costs[i]) ? scale->penalty : column->costs[i]);
    return true;
}

void cost_column_free(cost_column *column)
{
    free(column->costs);
    free(column->logs);
    *column = (cost_column){0};
}
