/* Running solvers in other processes, under limits. Whatever a solver does costs only its
 * own run, and nothing that it starts outlives the runner or this program. */
#ifndef BENCH_EXEC_RUNNER_H
#define BENCH_EXEC_RUNNER_H

#include "bench/exec/call.h"

enum {
    RUNNER_MAX_BATCH = 100000,
};

/* Which disturbed runs may be made again (see disturbance.h). */
typedef enum {
    RETRY_TIMEOUTS,
    RETRY_ANY, /* where times matter */
    RETRY_NONE,
    RETRY_BY_CPU_TIME, /* a timeout, once and by that clock: where only the verdict matters */
} retry_choice;

typedef struct {
    size_t solver; /* its index in the solver list */
    /* Unless NULL, this runs in that solver's place. The place's worker lives on while the spec
     * stays the same. A place that has had a variant serves only variants. */
    const solver_config *variant;
    /* For a program they go to one process, so its problem must let them: see problem_type. */
    const instance_data *const *instances;
    const uint32_t *seeds; /* one for each, of which a program gets the first; or NULL for 1 */
    size_t count;          /* 1 to RUNNER_MAX_BATCH */
    hdx_limits limits;     /* for each instance; a program may be silent for `seconds` at a time */
    double slice;       /* if not 0, a worker starts no further instance after this many seconds */
    bool by_cpu_time;   /* the limit on time */
    bool less_queueing; /* wall times leave out the wait for a CPU; limits do not */
    retry_choice retry;
    /* Where a program ends well with a line for each instance, a faulty line ends nothing. */
    bool past_faults;
} run_request;

/* Forks the process that starts all others. Call it before making threads, and before allocating
 * much: a program's peak memory is never less than what this process held at this call.
 * All its solvers run on `cpu`; with RUNNER_ANY_CPU, on one that the system finds free.
 * A solver list that is not empty must outlive the runner. Each thread needs a runner of its own.
 */
runner *runner_start(const solver_list *all, int cpu, hdx_error *error);
void runner_stop(runner *self);

/* Fills in the first *done of the request's `records`. Their solutions have been checked, and
 * their texts are printable ASCII and last until the runner is next used. A program's times are
 * shared equally among its batch. It stops after the first that stops_batch(), and may stop sooner;
 * call again for the rest. *done is 0 only after an interrupt (see interrupt.h). False means that
 * the system failed, never the solver.
 *
 * A program's failure is laid on the first instance without an answer, or else on the last. Where
 * it buffers its output the cause may be a later instance: see batches.h. A program that is being
 * rebuilt is waited for a little. One that cannot be started ends as HDX_STOP_CANNOT_START. */
bool runner_run(runner *self, const run_request *request, run_result *records, size_t *done,
                hdx_error *error);

/* Whether the last of those runs was disturbed, and no further try helped. For a program that goes
 * for its whole batch; a worker's earlier runs were too short to tell. */
bool runner_disturbed(const runner *self);
/* Whether the last request was read past any faults, so that each is its own instance's. */
bool runner_read_past_faults(const runner *self);
/* What the program of the last request printed, until the runner is next used. A NUL follows any
 * moves. */
const char *runner_output(const runner *self, size_t *size);

/* Runs a program that is no solver, such as a checker, under limits of its own. After an interrupt
 * the ending is HDX_STOP_SOLVED. */
bool runner_run_tool(runner *self, const program_launch *launch, hdx_limits limits,
                     work_ending *ending, hdx_error *error);
/* What that printed, if it was kept in memory, as a string. */
char *runner_tool_output(runner *self, const work_ending *ending);
/* It is open where the problem uses files. */
workspace *runner_workspace(runner *self);

/* A solver's worker lives from one request to the next. This ends them all, so that the next
 * requests get fresh ones. */
bool runner_refresh(runner *self, hdx_error *error);

#endif
