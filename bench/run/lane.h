/* The inside of the driver. Each job is a lane: a thread that takes chunks of puzzles and has its
 * runner solve them. A chunk's trials belong to the lane that took it. */
#ifndef BENCH_RUN_LANE_H
#define BENCH_RUN_LANE_H

#include <pthread.h>

#include "bench/run/driver.h"
#include "bench/run/progress.h"
#include "bench/run/referee.h"
#include "bench/run/schedule.h"

typedef struct {
    bool built_in;
    atomic_bool started;       /* a program: the shell has found it */
    atomic_bool takes_batches; /* it has answered more than one puzzle in a process */
    atomic_size_t faults;
} contestant_state;

typedef struct {
    benchmark bench;
    schedule plan;
    contestant_state *contestants;
    atomic_size_t next_chunk;
    atomic_bool failed;
    pthread_mutex_t lock; /* over the recorder, and the counts in `now` */
    progress now;
} driver;

typedef struct {
    driver *driver;
    runner *runner;
    pthread_t thread;
    chunk chunk;
    driver_result result;
    hdx_error error;
    /* Room for a chunk. */
    uint32_t *indices;
    const hdx_puzzle **puzzles;
    attempt *attempts;
    /* One for each solver. */
    size_t *cursors;
    claim *claims;
} lane;

/* Does the present round's chunks until none is left. */
bool lane_run_round(lane *self);

/* Records attempts on these puzzles, with the faults that show in them alone. */
bool lane_record(lane *self, size_t solver, const uint32_t *puzzles, const attempt *attempts,
                 size_t count);
/* Records a fault that `input`, of `count` puzzles, shows. */
bool lane_blame(lane *self, fault_record fault, const hdx_puzzle *const *input, size_t count);
/* Compares all the answers to one puzzle of the chunk, and records who is wrong. */
bool lane_cross_check(lane *self, uint32_t puzzle);

static inline const hdx_puzzle *lane_puzzle(const lane *self, uint32_t index)
{
    return self->driver->bench.experiment->puzzles[index].puzzle;
}

#endif
