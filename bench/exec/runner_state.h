/* The inside of a runner. */
#ifndef BENCH_EXEC_RUNNER_STATE_H
#define BENCH_EXEC_RUNNER_STATE_H

#include "bench/exec/disturbance.h"
#include "bench/exec/rebuild.h"
#include "bench/exec/runner.h"

typedef struct {
    retry_account retries;
    /* Of a program, once it has been needed. */
    char *command;
    rebuild_watch files;
    bool has_started;
} solver_history;

struct runner {
    const solver_list *all;
    const problem *problem;
    workspace workspace;
    exchange *shared;
    FILE *input;
    pid_t supervisor; /* 0 once it has ended */
    int control;
    bool has_workers;

    /* Of the last request. */
    work_ending ending;
    bool disturbed;
    bool past_faults;
    reason_buffer words;
    reason_buffer detail;
    hdx_error illegal;
    reason_buffer *reasons; /* one for each record, where it read past faults */
    size_t reason_capacity;

    size_t solver_count;
    solver_history solvers[];
};

/* After an interrupt the ending is HDX_STOP_SOLVED, and the supervisor has gone. */
bool runner_order(runner *self, const work_order *order, work_ending *ending, hdx_error *error);

/* The same for a program, whose order needs only its count, terms and seed. */
bool runner_launch(runner *self, const program_launch *launch, work_order order,
                   work_ending *ending, hdx_error *error);

#endif
