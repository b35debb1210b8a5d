/* Running one solver on some of a job's instances. */
#include "bench/schedule/job.h"
#include "support/error.h"

/* A worker hands over after this long, so that slow solvers alternate instance by instance and
 * their runs are saved as they end. */
#define SLICE_SECONDS 0.02

typedef struct {
    job *owner;
    size_t solver;
    const uint32_t *indices;
} assignment;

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

static bool check_started(job *self, size_t solver, const run_result *last, hdx_error *error)
{
    solver_state *state = &self->driver->solvers[solver];
    const char *label = self->driver->bench.all->items[solver].label;
    if (last->stop != HDX_STOP_CANNOT_START) {
        atomic_store(&state->started, true);
        return true;
    }
    if (atomic_load(&state->started))
        return HDX_FAIL_SYSTEM(error, "'%s' can no longer be started: it %s", label,
                               result_reason(last));
    self->result = DRIVER_UNUSABLE_SOLVER;
    return HDX_FAIL_SYSTEM(error, "cannot start '%s': the shell %s", label, result_reason(last));
}

static bool run_and_record(void *data, batch_attempt attempt, batch_ending *ending,
                           hdx_error *error)
{
    const assignment *work = data;
    job *self = work->owner;
    const uint32_t *indices = work->indices + attempt.input.first;
    const bool is_repeat = attempt.more_seconds > 0;
    run_request request = job_request(self, work->solver, indices, attempt.input.count);
    request.limits.seconds += attempt.more_seconds;
    request.retry = is_repeat ? RETRY_TIMEOUTS : RETRY_ANY;
    size_t done = 0;
    if (!runner_run(self->runner, &request, self->records, &done, error) ||
        (done > 0 && !check_started(self, work->solver, &self->records[done - 1], error)))
        return false;
    *ending =
        batch_ending_of(attempt.input, self->records, done,
                        runner_read_past_faults(self->runner) ||
                            !solver_is_program(&self->driver->bench.all->items[work->solver]));
    ending->is_cut |= job_stopping(self);
    if (is_repeat && runner_disturbed(self->runner))
        ending->stop = HDX_STOP_SOLVED;
    return done == 0 || is_repeat || !batch_is_final(attempt.input, ending) ||
           job_record(self, work->solver, indices, self->records, done);
}

static bool blame_batch(void *data, const batch_failure *found, hdx_error *error)
{
    (void)error;
    const assignment *work = data;
    const batch_ending *ending = &found->ending;
    char reason[512];
    (void)snprintf(reason, sizeof reason, "%s, but only in a batch of %zu puzzles",
                   ending->stop == HDX_STOP_TIME_LIMIT ? "hung" : ending->reason.text,
                   found->input.count);
    const bool wrong = run_outcome_of(ending->stop) == RUN_WRONG;
    const fault_record fault = {.instance = work->indices[ending->at],
                                .solver = (uint32_t)work->solver,
                                .kind = wrong ? FAULT_WRONG : FAULT_CRASH,
                                .reason = reason};
    const run_request input = job_request(work->owner, work->solver,
                                          work->indices + found->input.first, found->input.count);
    return job_blame(work->owner, fault, input.seeds[0], input.instances, input.count);
}

bool job_run(job *self, size_t solver, const uint32_t *indices, size_t count)
{
    const benchmark *bench = &self->driver->bench;
    const batch_caller caller = {run_and_record, blame_batch, &(assignment){self, solver, indices},
                                 &self->driver->solvers[solver].habits,
                                 bench->experiment->settings.limits.seconds};
    batch_failure first;
    if (!batch_run(&caller, (batch_range){0, count}, &first, &self->error))
        return false;
    if (first.verdict != BATCH_READS_ONE)
        return true;
    self->result = DRIVER_UNUSABLE_SOLVER;
    return HDX_FAIL(&self->error, "'%s' answered only the first case of a batch; use --batch 1",
                    bench->all->items[solver].label);
}
