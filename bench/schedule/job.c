#include "bench/schedule/job.h"

#include "bench/support/clock.h"
#include "support/array.h"

enum {
    MOST_TO_A_WORKER = 64,
};

#define WARM_UP_SECONDS 0.02

static bool needs_run(const job *self, uint32_t instance, size_t solver)
{
    const driver *d = self->driver;
    return experiment_needs_run(d->bench.experiment, instance, solver, d->now.round);
}

/* The next instances of the chunk that the solver can be given together. */
static size_t gather(job *self, size_t solver)
{
    const size_t batch = self->driver->bench.experiment->solvers[solver].batch;
    const chunk *instances = &self->chunk;
    size_t *cursor = &self->cursors[solver];
    while (*cursor < instances->count && !needs_run(self, instances->instances[*cursor], solver))
        ++*cursor;
    size_t count = 0;
    for (size_t i = *cursor; i < instances->count && count < (batch ? batch : MOST_TO_A_WORKER);
         i++) {
        const uint32_t index = instances->instances[i];
        const bool fits = !batch || count == 0 || job_go_together(self, index, *self->indices);
        if (fits && needs_run(self, index, solver))
            self->indices[count++] = index;
    }
    return count;
}

static bool run_chunk(job *self, size_t index)
{
    const schedule *plan = &self->driver->plan;
    self->chunk = schedule_chunk(plan, index);
    if (!experiment_unpack(self->driver->bench.experiment, self->chunk.instances, self->chunk.count,
                           &self->unpacked, &self->error))
        return false;
    for (size_t i = 0; i < plan->solver_count; i++)
        self->cursors[i] = 0;
    bool busy = true;
    for (size_t row = index; busy; row++) {
        busy = false;
        for (size_t place = 0; place < plan->solver_count && !job_stopping(self); place++) {
            const size_t solver = schedule_solver(plan, row, place);
            const size_t count = gather(self, solver);
            if (count > 0 && !job_run(self, solver, self->indices, count))
                return false;
            busy |= count > 0;
        }
    }

    for (size_t i = 0; i < self->chunk.count; i++)
        if (!job_validate(self, self->chunk.instances[i]))
            return false;
    return true;
}

/* Other jobs may be recording these instances. */
static size_t gather_for_warm_up(job *self, size_t solver, chunk instances, size_t most)
{
    size_t count = 0;
    (void)pthread_mutex_lock(&self->driver->lock);
    for (size_t i = 0; i < instances.count && count < most; i++)
        if (needs_run(self, instances.instances[i], solver))
            self->indices[count++] = instances.instances[i];
    (void)pthread_mutex_unlock(&self->driver->lock);
    return count;
}

/* A fresh worker has cold caches and untouched pages. It warms up on the round's last instances, so
 * that it has not just learned the first. */
static bool warm_up(job *self, size_t solver)
{
    const schedule *plan = &self->driver->plan;
    const uint64_t until = now_ns() + limit_ns(WARM_UP_SECONDS);
    size_t left = self->driver->bench.experiment->settings.warmup;
    for (size_t i = plan->chunk_count; i > 0 && left > 0 && now_ns() < until; i--) {
        const size_t count = gather_for_warm_up(self, solver, schedule_chunk(plan, i - 1), left);
        if (!experiment_unpack(self->driver->bench.experiment, self->indices, count,
                               &self->unpacked, &self->error))
            return false;
        run_request request = job_request(self, solver, self->indices, count);
        request.limits.seconds = HDX_MIN(request.limits.seconds, WARM_UP_SECONDS);
        request.by_cpu_time = false;
        request.retry = RETRY_NONE;
        size_t done = 0;
        if (count > 0 && !runner_run(self->runner, &request, self->records, &done, &self->error))
            return false;
        left -= count;
    }
    return true;
}

bool job_run_round(job *self)
{
    driver *d = self->driver;
    if (!runner_refresh(self->runner, &self->error))
        return false;
    for (size_t place = 0; place < d->plan.solver_count; place++) {
        const size_t solver = schedule_solver(&d->plan, 0, place);
        if (!solver_is_program(&d->bench.all->items[solver]) && !warm_up(self, solver))
            return false;
    }
    while (!job_stopping(self)) {
        const size_t index = atomic_fetch_add(&d->next_chunk, 1);
        if (index >= d->plan.chunk_count)
            break;
        if (!run_chunk(self, index))
            return false;
    }
    return true;
}
