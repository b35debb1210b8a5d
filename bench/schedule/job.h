/* The inside of the driver. A job is a thread that takes chunks of instances and has its
 * runner solve them. A chunk's trials belong to the job that took it. */
#ifndef BENCH_SCHEDULE_JOB_H
#define BENCH_SCHEDULE_JOB_H

#include <pthread.h>
#include <stdatomic.h>

#include "bench/exec/batches.h"
#include "bench/records/unpacked.h"
#include "bench/schedule/benchmark.h"
#include "bench/schedule/progress.h"
#include "bench/schedule/schedule.h"
#include "bench/support/interrupt.h"
#include "bench/validate/trials.h"

enum {
    /* A solver that is always wrong must not fill the disk with copies of the instances, nor have
     * each of its faults looked into. */
    COMMANDS_PER_SOLVER = 20,
};

typedef struct {
    atomic_bool started; /* a program: the shell has found it */
    atomic_size_t faults;
    batch_habits habits;
} solver_state;

typedef struct {
    benchmark bench;
    schedule plan;
    solver_state *solvers;
    atomic_size_t next_chunk;
    atomic_bool failed;
    pthread_mutex_t lock; /* over the recorder, and the counts in `now` */
    progress now;
} driver;

typedef struct {
    driver *driver;
    runner *runner;
    validator validator;
    pthread_t thread;
    chunk chunk;
    unpacked_instances unpacked; /* the chunk's, or those of a warm-up */
    driver_result result;
    hdx_error error;
    /* Room for a chunk. */
    uint32_t *indices;
    const instance_data **instances;
    uint32_t *seeds;
    run_result *records;

    /* One for each solver. */
    size_t *cursors;
    claim *claims;
} job;

/* Does the present round's chunks until none is left. */
bool job_run_round(job *self);

/* Has the solver run on the first of these instances of the chunk, or on more, and records that. */
bool job_run(job *self, size_t solver, const uint32_t *indices, size_t count);
run_request job_request(job *self, size_t solver, const uint32_t *indices, size_t count);

/* Records the runner's last runs, on these instances, with the faults that show in them alone. */
bool job_record(job *self, size_t solver, const uint32_t *instances, const run_result *records,
                size_t count);
/* Records a fault that `input`, of `count` instances, shows with this seed. */
bool job_blame(job *self, fault_record fault, uint32_t seed, const instance_data *const *input,
               size_t count);
/* Validates all the claims on one instance of the chunk, and records the faults. */
bool job_validate(job *self, uint32_t instance);

static inline bool job_stopping(const job *self)
{
    return interrupt_signal() || atomic_load(&self->driver->failed);
}

/* Whether the solver's next fault is to get a command that reproduces it. */
static inline bool job_wants_command(const job *self, size_t solver)
{
    return atomic_load(&self->driver->solvers[solver].faults) < COMMANDS_PER_SOLVER;
}

static inline const instance_data *job_instance(const job *self, uint32_t index)
{
    return unpacked_find(&self->unpacked, index);
}

static inline bool job_go_together(const job *self, uint32_t a, uint32_t b)
{
    return self->driver->bench.experiment->problem->type->go_together(job_instance(self, a),
                                                                      job_instance(self, b));
}

static inline uint32_t job_seed(const job *self, uint32_t index)
{
    return experiment_run_seed(self->driver->bench.experiment, index, self->driver->now.round);
}

#endif
