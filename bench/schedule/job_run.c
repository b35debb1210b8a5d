/* Running one solver on some of a job's instances, and narrowing down a batch that fails. */
#include "bench/schedule/job.h"
#include "bench/support/clock.h"
#include "support/error.h"

/* A worker hands over after this long, so that slow solvers alternate instance by instance and
 * their runs are saved as they end. */
#define SLICE_SECONDS 0.02

typedef struct {
    size_t solver;
    const uint32_t *indices;
    size_t count;
} batch;

/* Of all the parts that a batch was run in. */
typedef struct {
    size_t parts;
    bool failed;
    double seconds;
} batch_tally;

run_request job_request(job *self, size_t solver, const uint32_t *indices, size_t count)
{
    const experiment_settings *settings = &self->driver->bench.experiment->settings;
    for (size_t i = 0; i < count; i++) {
        self->instances[i] = job_instance(self, indices[i]);
        self->seeds[i] = job_seed(self, indices[i]);
    }
    return (run_request){.solver = solver,
                         .instances = self->instances,
                         .seeds = self->seeds,
                         .count = count,
                         .limits = settings->limits,
                         .slice = SLICE_SECONDS,
                         .by_cpu_time = settings->by_cpu_time,
                         .retry = RETRY_ANY,
                         .past_faults = !job_wants_command(self, solver)};
}

static bool check_usable(job *self, size_t solver, const run_result *last, size_t done)
{
    solver_state *state = &self->driver->solvers[solver];
    const char *label = self->driver->bench.all->items[solver].label;
    if (last->stop == HDX_STOP_CANNOT_START && atomic_load(&state->started))
        return HDX_FAIL_SYSTEM(&self->error, "'%s' can no longer be started: it %s", label,
                               result_reason(last));
    if (last->stop == HDX_STOP_CANNOT_START) {
        self->result = DRIVER_UNUSABLE_SOLVER;
        return HDX_FAIL_SYSTEM(&self->error, "cannot start '%s': the shell %s", label,
                               result_reason(last));
    }
    if (last->stop == HDX_STOP_ONLY_FIRST && !atomic_load(&state->takes_batches)) {
        self->result = DRIVER_UNUSABLE_SOLVER;
        return HDX_FAIL(&self->error, "'%s' answered only the first case of a batch; use --batch 1",
                        label);
    }
    atomic_store(&state->started, true);
    if (done > 1 && !stops_batch(last->stop))
        atomic_store(&state->takes_batches, true);
    return true;
}

static bool run_batch(job *self, batch whole, batch_tally *tally);

static bool run_halves(job *self, batch whole, batch_tally *tally)
{
    const size_t half = whole.count / 2;
    return run_batch(self, (batch){whole.solver, whole.indices, half}, tally) &&
           run_batch(self, (batch){whole.solver, whole.indices + half, whole.count - half}, tally);
}

/* A sound program that buffers its output is silent for as long as the whole batch takes. So it
 * hangs only if it overruns, by far, what the halves took. */
static bool hangs(job *self, batch whole, const batch_tally *halves, bool *hung)
{
    run_request request = job_request(self, whole.solver, whole.indices, whole.count);
    request.limits.seconds += 2 * halves->seconds;
    request.retry = RETRY_TIMEOUTS;
    size_t done = 0;
    if (!runner_run(self->runner, &request, self->records, &done, &self->error))
        return false;
    *hung = done > 0 && self->records[done - 1].stop == HDX_STOP_TIME_LIMIT &&
            !runner_disturbed(self->runner);
    if (*hung)
        atomic_store(&self->driver->solvers[whole.solver].hanging_batch, whole.count);
    return true;
}

/* A program may buffer its output, so only smaller batches tell which instance it failed on. */
static bool narrow_down(job *self, batch whole, size_t blamed, batch_tally *tally)
{
    const hdx_stop stop = self->records[blamed].stop;
    char reason[512];
    (void)snprintf(reason, sizeof reason, "%s, but only in a batch of %zu puzzles",
                   stop == HDX_STOP_TIME_LIMIT ? "hung" : result_reason(&self->records[blamed]),
                   whole.count);
    batch_tally halves = {0};
    if (!run_halves(self, whole, &halves))
        return false;
    tally->parts += halves.parts;
    tally->seconds += halves.seconds;
    tally->failed |= halves.failed;
    if (halves.failed || job_stopping(self))
        return true;
    /* Where a half was itself too slow, the whole is no surprise. */
    bool at_fault = stop != HDX_STOP_TIME_LIMIT;
    if (!at_fault && halves.parts == 2 && !hangs(self, whole, &halves, &at_fault))
        return false;
    if (!at_fault)
        return true;

    tally->failed = true;
    const bool wrong = run_outcome_of(stop) == RUN_WRONG;
    const fault_record fault = {.instance = whole.indices[blamed],
                                .solver = (uint32_t)whole.solver,
                                .kind = wrong ? FAULT_WRONG : FAULT_CRASH,
                                .reason = reason};
    const run_request input = job_request(self, whole.solver, whole.indices, whole.count);
    return job_blame(self, fault, input.seeds[0], input.instances, input.count);
}

static bool run_batch(job *self, batch whole, batch_tally *tally)
{
    /* One hang condemns the solver, and each more would cost two timeouts. */
    const size_t hanging = atomic_load(&self->driver->solvers[whole.solver].hanging_batch);
    if (hanging && whole.count >= hanging)
        return run_halves(self, whole, tally);

    const run_request request = job_request(self, whole.solver, whole.indices, whole.count);
    const double start = now_seconds();
    size_t done = 0;
    if (!runner_run(self->runner, &request, self->records, &done, &self->error))
        return false;
    if (done == 0)
        return true;
    const run_result *last = &self->records[done - 1];
    if (!check_usable(self, whole.solver, last, done))
        return false;
    if (stops_batch(last->stop) && whole.count > 1 && !runner_read_past_faults(self->runner) &&
        solver_is_program(&self->driver->bench.all->items[whole.solver]))
        return narrow_down(self, whole, done - 1, tally);
    tally->parts++;
    tally->seconds += now_seconds() - start;
    for (size_t i = 0; i < done; i++)
        tally->failed |= stops_batch(self->records[i].stop);
    return job_record(self, whole.solver, whole.indices, self->records, done);
}

bool job_run(job *self, size_t solver, const uint32_t *indices, size_t count)
{
    return run_batch(self, (batch){solver, indices, count}, &(batch_tally){0});
}
