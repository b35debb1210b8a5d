#include "bench/portfolio/cost_table.h"

#include "support/array.h"
#include "support/error.h"

enum {
    MOST_SAMPLES = 32,
};

static bool all_have_run(const cost_table *t, const experiment *e, size_t instance)
{
    for (size_t solver = 0; solver < t->solver_count; solver++)
        if (!trial_started(experiment_trial(e, instance, t->solvers[solver])))
            return false;
    return true;
}

static size_t count_samples(const cost_table *t, const experiment *e)
{
    for (size_t solver = 0; solver < t->solver_count; solver++)
        if (e->solvers[t->solvers[solver]].randomised)
            return HDX_MIN(e->settings.rounds, MOST_SAMPLES);
    return 1;
}

/* A run that finished did so within the limit, whatever its clock says. */
static double sample_time(const cost_table *t, const measurements *m, size_t instance,
                          size_t solver, size_t sample)
{
    const trial *made = experiment_trial(m->experiment, instance, solver);
    if (!trial_finished(made))
        return INFINITY;
    if (!made->randomised)
        return fmin(measured_seconds(m, instance, solver), t->limit);
    const run_result run =
        measured_run(m, instance, solver, (uint32_t)(sample % made->rounds)).result;
    return hdx_stop_is_answer(run.stop) ? fmin(metric_figure(run.metrics, m->clock), t->limit)
                                        : INFINITY;
}

bool cost_table_fill(cost_table *t, const summary *s, hdx_error *error)
{
    const experiment *e = s->experiment;
    const ranking *r = &s->all.ranking;
    *t = (cost_table){.solver_count = r->ranked,
                      .limit =
                          e->settings.limits.seconds > 0 ? e->settings.limits.seconds : INFINITY,
                      .penalty = s->scale.penalty};
    for (size_t solver = 0; solver < r->ranked; solver++)
        t->solvers[solver] = r->order[solver];
    t->samples = count_samples(t, e);
    t->instances = calloc(e->instance_count + 1, sizeof *t->instances);
    t->costs = calloc(e->instance_count * r->ranked + 1, sizeof *t->costs);
    t->times = calloc(e->instance_count * r->ranked * t->samples + 1, sizeof *t->times);
    if (!t->instances || !t->costs || !t->times)
        return HDX_FAIL_MEMORY(error);
    double *cost = t->costs, *time = t->times;
    for (size_t instance = 0; instance < e->instance_count; instance++) {
        if (!all_have_run(t, e, instance))
            continue;
        t->instances[t->instance_count++] = instance;
        for (size_t solver = 0; solver < r->ranked; solver++) {
            const double seconds = summary_seconds(s, instance, t->solvers[solver]);
            *cost++ = isnan(seconds) ? t->penalty : seconds;
        }
        for (size_t sample = 0; sample < t->samples; sample++)
            for (size_t solver = 0; solver < r->ranked; solver++)
                *time++ = sample_time(t, &s->measured, instance, t->solvers[solver], sample);
    }
    return true;
}

void cost_table_free(cost_table *t)
{
    free(t->instances);
    free(t->costs);
    free(t->times);
    *t = (cost_table){0};
}
