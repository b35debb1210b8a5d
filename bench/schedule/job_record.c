/* Turning a job's runs into records. */
#include "bench/exec/command.h"
#include "bench/schedule/job.h"
#include "bench/support/document.h"
#include "support/array.h"

bool job_blame(job *self, fault_record fault, uint32_t seed, const instance_data *const *input,
               size_t count)
{
    driver *d = self->driver;
    const benchmark *bench = &d->bench;
    if (experiment_trial(bench->experiment, fault.instance, fault.solver)->faults >> fault.kind & 1)
        return true;
    /* A fault is recorded even where no command can be made for it. */
    document command = {0};
    hdx_error no_command;
    if (atomic_fetch_add(&d->solvers[fault.solver].faults, 1) < COMMANDS_PER_SOLVER &&
        document_start(&command, &no_command) &&
        write_reproduction(command.out,
                           &(reproduction){bench->program, bench->all,
                                           &bench->all->items[fault.solver], input, count, seed},
                           &no_command) &&
        document_finish(&command, &no_command))
        fault.command = command.text;

    (void)pthread_mutex_lock(&d->lock);
    const bool ok = recorder_add_fault(bench->recorder, &fault, &self->error);
    d->now.faults++;
    (void)pthread_mutex_unlock(&d->lock);
    document_free(&command);
    return ok;
}

/* The fault goes first: if the harness dies in between, no run is left without its reason. */
static bool blame_run(job *self, size_t solver, uint32_t index, const run_result *made)
{
    fault_record fault;
    hdx_error words;
    if (!run_shows_fault(self->driver->bench.experiment, index, solver, self->driver->now.round,
                         made, &fault, &words))
        return true;
    const instance_data *instance = job_instance(self, index);
    return job_blame(self, fault, job_seed(self, index), &instance, 1);
}

/* Evidence is saved on the line of a run, so it is gathered before the last of an instance's first
 * round is written. By then a plain search among the solvers has had its say. */
static bool gather_evidence(job *self, size_t solver, uint32_t instance, const run_result *made)
{
    const experiment *e = self->driver->bench.experiment;
    for (size_t other = 0; other < e->solver_count; other++)
        if (other != solver && experiment_needs_run(e, instance, other, 0))
            return true;
    trial with_run = *experiment_trial(e, instance, solver);
    trial_add(&with_run, made);
    validation v = validation_of(e, instance, self->claims);
    v.instance = job_instance(self, instance);
    v.claims[solver] = claim_of_trial(&e->solvers[solver], &with_run);
    return evidence_add(v.known, made, e->solvers[solver].proof, &self->error) &&
           validate(&self->validator, &v, &self->error);
}

bool job_record(job *self, size_t solver, const uint32_t *instances, const run_result *records,
                size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!blame_run(self, solver, instances[i], &records[i]) ||
            (self->driver->now.round == 0 &&
             !gather_evidence(self, solver, instances[i], &records[i])))
            return false;
    driver *d = self->driver;
    const bool program = solver_is_program(&d->bench.all->items[solver]);
    const bool disturbed = runner_disturbed(self->runner);
    bool ok = true;
    (void)pthread_mutex_lock(&d->lock);
    for (size_t i = 0; ok && i < count; i++) {
        const run_record run = {
            instances[i],         (uint32_t)solver,
            d->now.round,         disturbed && (program || i + 1 == count),
            .result = records[i], .seed = job_seed(self, instances[program ? 0 : i])};
        ok = recorder_add_run(d->bench.recorder, &run, &self->error);
        const bool goes_on =
            trial_goes_on(experiment_trial(d->bench.experiment, run.instance, solver));
        const uint64_t settled = goes_on ? 1 : d->now.rounds - run.round;
        d->now.left -= HDX_MIN(d->now.left, settled);
        d->now.done++;
    }
    ok = ok && recorder_flush(d->bench.recorder, &self->error);
    (void)pthread_mutex_unlock(&d->lock);
    return ok;
}
