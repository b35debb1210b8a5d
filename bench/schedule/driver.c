#include "bench/schedule/driver.h"

#include <errno.h>
#include <stdlib.h>

#include "bench/schedule/job.h"
#include "bench/support/clock.h"
#include "bench/support/interrupt.h"
#include "support/array.h"
#include "support/error.h"

#define REDRAW_NS (200 * NS_PER_MS)

static bool job_init(job *self, driver *d, runner *own, hdx_error *error)
{
    const size_t room = d->plan.chunk_size;
    *self = (job){.driver = d,
                  .runner = own,
                  .indices = calloc(room, sizeof(uint32_t)),
                  .instances = calloc(room, sizeof(instance_data *)),
                  .seeds = calloc(room, sizeof(uint32_t)),
                  .records = calloc(room, sizeof(run_result)),
                  .cursors = calloc(d->plan.solver_count, sizeof(size_t)),
                  .claims = calloc(d->plan.solver_count, sizeof(claim))};
    return self->indices && self->instances && self->seeds && self->records && self->cursors &&
                   self->claims
               ? validator_start(&self->validator, d->bench.experiment->problem,
                                 VALIDATOR_EXPANSIONS, error)
               : HDX_FAIL_MEMORY(error);
}

static void job_free(job *self)
{
    free(self->indices);
    free(self->instances);
    free(self->seeds);
    free(self->records);
    free(self->cursors);
    free(self->claims);
    unpacked_free(&self->unpacked);
    validator_free(&self->validator);
}

static void *job_thread(void *data)
{
    job *self = data;
    self->result = DRIVER_FAILED;
    if (job_run_round(self))
        self->result = DRIVER_FINISHED;
    else
        atomic_store(&self->driver->failed, true);
    return NULL;
}

static void show_progress(driver *d, progress_bar *bar)
{
    (void)pthread_mutex_lock(&d->lock);
    const progress now = d->now;
    (void)pthread_mutex_unlock(&d->lock);
    progress_draw(bar, &now);
}

static void wait_for(job *awaited, progress_bar *bar)
{
    while (bar->wanted) {
        show_progress(awaited->driver, bar);
        const uint64_t until = clock_ns(CLOCK_REALTIME) + REDRAW_NS;
        const struct timespec limit = {(time_t)(until / NS_PER_SECOND),
                                       (long)(until % NS_PER_SECOND)};
        if (pthread_timedjoin_np(awaited->thread, NULL, &limit) == 0)
            return;
    }
    (void)pthread_join(awaited->thread, NULL);
}

static driver_result run_round(driver *d, job *jobs, progress_bar *bar, hdx_error *error)
{
    if (!schedule_start_round(&d->plan, d->now.round, error))
        return DRIVER_FAILED;
    atomic_store(&d->next_chunk, 0);
    driver_result result = DRIVER_FINISHED;
    /* A thread for each round would cost a tenth of a run of a quick command. */
    const bool alone = d->bench.pool->count == 1 && !bar->wanted;
    size_t started = 0;
    for (; started < d->bench.pool->count; started++) {
        if (alone) {
            (void)job_thread(jobs);
            continue;
        }
        errno = pthread_create(&jobs[started].thread, NULL, job_thread, &jobs[started]);
        if (errno != 0) {
            HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot start a thread");
            atomic_store(&d->failed, true);
            result = DRIVER_FAILED;
            break;
        }
    }
    for (size_t i = 0; i < started; i++) {
        if (!alone)
            wait_for(&jobs[i], bar);
        if (result == DRIVER_FINISHED && jobs[i].result != DRIVER_FINISHED) {
            result = jobs[i].result;
            *error = jobs[i].error;
        }
    }
    return result == DRIVER_FINISHED && interrupt_signal() ? DRIVER_INTERRUPTED : result;
}

/* The first round always goes ahead, since a resumed one may have runs that are not yet checked. */
static driver_result run_rounds(driver *d, job *jobs, hdx_error *error)
{
    progress_bar bar = progress_start();
    driver_result result = DRIVER_FINISHED;
    for (; result == DRIVER_FINISHED && d->now.round < d->now.rounds; d->now.round++) {
        d->now.left = experiment_missing_runs(d->bench.experiment);
        if (d->now.round > 0 && d->now.left == 0)
            break;
        result = run_round(d, jobs, &bar, error);
    }
    progress_erase(&bar);
    if (result == DRIVER_FINISHED && !recorder_finish(d->bench.recorder, error))
        return DRIVER_FAILED;
    return result;
}

static bool set_up(driver *d, job *jobs, hdx_error *error)
{
    const experiment *e = d->bench.experiment;
    size_t batch = 1;
    for (size_t i = 0; i < e->solver_count; i++)
        batch = HDX_MAX(batch, e->solvers[i].batch);
    bool ok =
        schedule_init(&d->plan, e->instance_count, e->solver_count, batch, e->settings.seed, error);
    for (size_t i = 0; ok && i < d->bench.pool->count; i++)
        ok = job_init(&jobs[i], d, d->bench.pool->runners[i], error);
    return ok;
}

driver_result driver_run(const benchmark *bench, hdx_error *error)
{
    const experiment *e = bench->experiment;
    if (e->finished)
        return DRIVER_FINISHED;
    driver d = {.bench = *bench,
                .solvers = calloc(e->solver_count, sizeof(solver_state)),
                .lock = PTHREAD_MUTEX_INITIALIZER,
                .now = {.rounds = e->settings.rounds, .faults = e->fault_count}};
    job *jobs = calloc(bench->pool->count, sizeof *jobs);
    const bool ready = d.solvers && jobs ? set_up(&d, jobs, error) : HDX_FAIL_MEMORY(error);
    const driver_result result = ready ? run_rounds(&d, jobs, error) : DRIVER_FAILED;
    for (size_t i = 0; jobs && i < bench->pool->count; i++)
        job_free(&jobs[i]);
    free(jobs);
    free(d.solvers);
    schedule_free(&d.plan);
    return result;
}
