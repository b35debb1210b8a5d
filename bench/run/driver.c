#include "bench/run/driver.h"

#include <errno.h>

#include "bench/run/clock.h"
#include "bench/run/interrupt.h"
#include "bench/run/lane.h"
#include "support/array.h"
#include "support/error.h"

#define REDRAW_NS (200 * NS_PER_MS)

static bool lane_init(lane *self, driver *d, runner *own, hdx_error *error)
{
    const size_t room = d->plan.chunk_size;
    *self = (lane){.driver = d,
                   .runner = own,
                   .indices = calloc(room, sizeof(uint32_t)),
                   .puzzles = calloc(room, sizeof(hdx_puzzle *)),
                   .attempts = calloc(room, sizeof(attempt)),
                   .cursors = calloc(d->plan.solver_count, sizeof(size_t)),
                   .claims = calloc(d->plan.solver_count, sizeof(claim))};
    return (self->indices && self->puzzles && self->attempts && self->cursors && self->claims) ||
           HDX_FAIL_MEMORY(error);
}

static void lane_free(lane *self)
{
    free(self->indices);
    free(self->puzzles);
    free(self->attempts);
    free(self->cursors);
    free(self->claims);
}

static void *lane_thread(void *data)
{
    lane *self = data;
    self->result = DRIVER_FAILED;
    if (lane_run_round(self))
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

static void wait_for(lane *awaited, progress_bar *bar)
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

static driver_result run_round(driver *d, lane *lanes, progress_bar *bar, hdx_error *error)
{
    if (!schedule_start_round(&d->plan, d->now.round, error))
        return DRIVER_FAILED;
    atomic_store(&d->next_chunk, 0);
    driver_result result = DRIVER_FINISHED;
    size_t started = 0;
    for (; started < d->bench.team->count; started++) {
        errno = pthread_create(&lanes[started].thread, NULL, lane_thread, &lanes[started]);
        if (errno != 0) {
            HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot start a thread");
            atomic_store(&d->failed, true);
            result = DRIVER_FAILED;
            break;
        }
    }
    for (size_t i = 0; i < started; i++) {
        wait_for(&lanes[i], bar);
        if (result == DRIVER_FINISHED && lanes[i].result != DRIVER_FINISHED) {
            result = lanes[i].result;
            *error = lanes[i].error;
        }
    }
    return result == DRIVER_FINISHED && interrupt_signal() ? DRIVER_INTERRUPTED : result;
}

/* The first round always goes ahead, since a resumed one may have runs that are not yet checked. */
static driver_result run_rounds(driver *d, lane *lanes, hdx_error *error)
{
    progress_bar bar = progress_start();
    driver_result result = DRIVER_FINISHED;
    for (; result == DRIVER_FINISHED && d->now.round < d->now.rounds; d->now.round++) {
        d->now.left = experiment_missing_runs(d->bench.experiment);
        if (d->now.round > 0 && d->now.left == 0)
            break;
        result = run_round(d, lanes, &bar, error);
    }
    progress_erase(&bar);
    if (result == DRIVER_FINISHED && !recorder_finish(d->bench.recorder, error))
        return DRIVER_FAILED;
    return result;
}

static bool set_up(driver *d, lane *lanes, hdx_error *error)
{
    const experiment *e = d->bench.experiment;
    size_t batch = 1;
    for (size_t i = 0; i < e->solver_count; i++) {
        batch = HDX_MAX(batch, e->solvers[i].batch);
        d->contestants[i].built_in = contestant_is_built_in(&d->bench.all->items[i]);
    }
    bool ok =
        schedule_init(&d->plan, e->puzzle_count, e->solver_count, batch, e->settings.seed, error);
    for (size_t i = 0; ok && i < d->bench.team->count; i++)
        ok = lane_init(&lanes[i], d, d->bench.team->runners[i], error);
    return ok;
}

driver_result driver_run(const benchmark *bench, hdx_error *error)
{
    const experiment *e = bench->experiment;
    if (e->finished)
        return DRIVER_FINISHED;
    driver d = {.bench = *bench,
                .contestants = calloc(e->solver_count, sizeof(contestant_state)),
                .lock = PTHREAD_MUTEX_INITIALIZER,
                .now = {.rounds = e->settings.rounds, .faults = e->fault_count}};
    lane *lanes = calloc(bench->team->count, sizeof *lanes);
    const bool ready = d.contestants && lanes ? set_up(&d, lanes, error) : HDX_FAIL_MEMORY(error);
    const driver_result result = ready ? run_rounds(&d, lanes, error) : DRIVER_FAILED;
    for (size_t i = 0; lanes && i < bench->team->count; i++)
        lane_free(&lanes[i]);
    free(lanes);
    free(d.contestants);
    schedule_free(&d.plan);
    return result;
}
