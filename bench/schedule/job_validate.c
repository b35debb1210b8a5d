/* Validating a job's instances, and finding an input that shows each fault. */
#include "bench/schedule/job.h"
#include "support/error.h"

/* A program may be wrong only after other instances, through state that they left behind. Then its
 * input is the batch up to this instance. */
static bool choose_input(job *self, const fault_record *fault, size_t *count)
{
    const experiment *e = self->driver->bench.experiment;
    const instance_data *instance = job_instance(self, fault->instance);
    const run_request alone = job_request(self, fault->solver, &fault->instance, 1);
    run_result made;
    size_t done = 0;
    if (e->solvers[fault->solver].batch > 1 && job_wants_command(self, fault->solver) &&
        !runner_run(self->runner, &alone, &made, &done, &self->error))
        return false;
    const bool needs_batch = done == 1 && made.answer != self->claims[fault->solver].answer;
    *count = 0;
    for (const uint32_t *before = self->chunk.instances; needs_batch && *before != fault->instance;
         before++)
        if (job_go_together(self, *before, fault->instance))
            self->instances[(*count)++] = job_instance(self, *before);
    self->instances[(*count)++] = instance;
    return true;
}

/* The fault may be an earlier round's. Other jobs are adding runs meanwhile. */
static uint32_t seed_to_blame(job *self, uint32_t instance, size_t solver)
{
    driver *d = self->driver;
    (void)pthread_mutex_lock(&d->lock);
    const uint32_t seed =
        seed_of_claim(d->bench.experiment, instance, solver, &self->claims[solver]);
    (void)pthread_mutex_unlock(&d->lock);
    return seed ? seed : job_seed(self, instance);
}

bool job_validate(job *self, uint32_t instance)
{
    const experiment *e = self->driver->bench.experiment;
    validation v = validation_of(e, instance, self->claims);
    v.instance = job_instance(self, instance);
    if (interrupt_signal())
        validate_as_known(&v);
    else if (!validate(&self->validator, &v, &self->error))
        return false;
    for (size_t solver = 0; solver < e->solver_count; solver++) {
        fault_record fault;
        hdx_error words;
        size_t count = 0;
        /* A dispute stands only once the references have tried to decide it. */
        if (!validation_finds_fault(e, instance, &v, solver, &fault, &words) ||
            (fault.kind == FAULT_DISPUTE && interrupt_signal()))
            continue;
        if (!choose_input(self, &fault, &count))
            return false;
        if (count > 1)
            hdx_error_append(&words, "; alone, without the %zu before it, it answers otherwise",
                             count - 1);
        if (!job_blame(self, fault, seed_to_blame(self, instance, solver), self->instances, count))
            return false;
    }
    return true;
}
