#include "bench/stats/control.h"

#include <gsl/gsl_statistics_double.h>

#include "bench/stats/paired.h"
#include "generators/support/random.h"
#include "support/array.h"
#include "support/error.h"

enum {
    LEAST_INSTANCES = 10,
    MOST_INSTANCES = 1000,
};

/* Past the least number, instances are drawn until their runs took so long the first time. */
#define BUDGET_NS 10e9
/* Clear of the streams that make instances and schedules from the same seed. */
#define STREAM (UINT64_MAX - UINT32_MAX - 1)

/* The median of a finished trial's rounds. `room` holds a time for each. */
static double trial_ns(const experiment *e, size_t instance, size_t solver, double *room)
{
    const hdx_metric clock = e->settings.by_cpu_time ? HDX_METRIC_CPU : HDX_METRIC_WALL;
    size_t count = 0;
    for (uint32_t link = experiment_last_run(e, instance, solver); link != 0;) {
        const run_record run = experiment_run(e, link - 1);
        room[count++] = run.result.metrics[clock];
        link = run.previous;
    }
    return gsl_stats_median(room, 1, count);
}

static int ascending(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* They keep their order, so that a program's batches are much as they were. */
static size_t choose(control_sample *sample, const experiment *e, random_source *source,
                     double *room)
{
    uint32_t *instances = sample->instances, finished = 0, count = 0;
    for (uint32_t i = 0; i < e->instance_count; i++)
        if (trial_finished(experiment_trial(e, i, sample->solver)))
            instances[finished++] = i;
    random_start(source, e->settings.seed, STREAM);
    for (double spent = 0; count < HDX_MIN(finished, (uint32_t)MOST_INSTANCES) &&
                           (count < LEAST_INSTANCES || spent < BUDGET_NS);) {
        uint32_t *drawn = &instances[count + random_below(source, finished - count)];
        const uint32_t instance = *drawn;
        *drawn = instances[count];
        instances[count++] = instance;
        spent += e->settings.rounds * trial_ns(e, instance, sample->solver, room);
    }
    qsort(instances, count, sizeof *instances, ascending);
    return count;
}

bool control_sample_draw(control_sample *sample, const experiment *e, uint32_t solver,
                         hdx_error *error)
{
    *sample = (control_sample){solver,
                               calloc(e->instance_count + 1, sizeof(uint32_t)),
                               {.settings = e->settings, .shard = WHOLE_EXPERIMENT}};
    double *room = calloc(e->settings.rounds, sizeof *room);
    random_source *source = random_new(error);
    bool ok = ((sample->instances && room && source) || HDX_FAIL_MEMORY(error)) &&
              experiment_set_problem(&sample->again, e->problem, error) &&
              experiment_add_solver(&sample->again, &e->solvers[solver], error);
    const size_t count = ok ? choose(sample, e, source, room) : 0;
    instance_buffer buffer;
    /* What is known already need not be searched for again. */
    for (size_t i = 0; ok && i < count; i++)
        ok = experiment_offer_instance(
                 &sample->again, experiment_instance(e, sample->instances[i], &buffer), error) &&
             evidence_merge(&sample->again.evidence[i], &e->evidence[sample->instances[i]], error);
    random_free(source);
    free(room);
    return ok;
}

bool control_sample_judge(const control_sample *sample, const experiment *e,
                          extension_record *found, hdx_error *error)
{
    double now[MOST_INSTANCES], then[MOST_INSTANCES];
    double *room = calloc(e->settings.rounds, sizeof *room);
    if (!room)
        return HDX_FAIL_MEMORY(error);
    uint32_t count = 0;
    for (size_t i = 0; i < sample->again.instance_count; i++) {
        if (!trial_finished(experiment_trial(&sample->again, i, 0)))
            continue;
        now[count] = trial_ns(&sample->again, i, 0, room);
        then[count++] = trial_ns(e, sample->instances[i], sample->solver, room);
    }
    free(room);
    const estimate ratio = repeated_ratio(now, then, count, 1);
    const double most = 1 + e->settings.least_effect;
    /* An instance that it no longer finishes is a slowdown that the ratio does not show. */
    *found = (extension_record){sample->solver,
                                count,
                                ratio.value,
                                ratio.low,
                                ratio.high,
                                count == sample->again.instance_count && ratio.low >= 1 / most &&
                                    ratio.high <= most};
    return true;
}

void control_sample_free(control_sample *sample)
{
    free(sample->instances);
    experiment_free(&sample->again);
}
