/* Turning a lane's attempts into records. */
#include <inttypes.h>
#include <string.h>

#include "bench/run/lane.h"
#include "bench/run/reproduce.h"
#include "bench/support/document.h"
#include "support/array.h"

enum {
    /* A solver that is always wrong must not fill the disk with copies of the puzzles. */
    COMMANDS_PER_SOLVER = 20,
};

bool lane_blame(lane *self, fault_record fault, const hdx_puzzle *const *input, size_t count)
{
    driver *d = self->driver;
    const benchmark *bench = &d->bench;
    if (experiment_trial(bench->experiment, fault.puzzle, fault.solver)->faults >> fault.kind & 1)
        return true;
    /* A fault is recorded even where no command can be made for it. */
    document command = {0};
    hdx_error no_command;
    if (atomic_fetch_add(&d->contestants[fault.solver].faults, 1) < COMMANDS_PER_SOLVER &&
        document_start(&command, &no_command) &&
        write_reproduction(command.out, bench->program, bench->all,
                           &bench->all->items[fault.solver], input, count, &no_command) &&
        document_finish(&command, &no_command))
        fault.command = command.text;

    (void)pthread_mutex_lock(&d->lock);
    const bool ok = recorder_add_fault(bench->recorder, &fault, &self->error);
    d->now.faults++;
    (void)pthread_mutex_unlock(&d->lock);
    document_free(&command);
    return ok;
}

static run_outcome outcome_of(const attempt *made)
{
    switch (made->outcome) {
    case ATTEMPT_ANSWERED:
        return made->answer == HDX_ANSWER_UNSOLVABLE ? RUN_UNSOLVABLE : RUN_SOLVED;
    case ATTEMPT_TIME_LIMIT:
    case ATTEMPT_EXPANSION_LIMIT:
        return RUN_TIMEOUT;
    case ATTEMPT_MEMORY_LIMIT:
        return RUN_MEMOUT;
    case ATTEMPT_ILLEGAL_MOVES:
    case ATTEMPT_GARBLED:
        return RUN_WRONG;
    default:
        return RUN_CRASH;
    }
}

static run_record record_of(const driver *d, uint32_t puzzle, size_t solver, const attempt *made)
{
    run_record run = {.puzzle = puzzle,
                      .solver = (uint32_t)solver,
                      .round = d->now.round,
                      .outcome = outcome_of(made),
                      .answer = (int32_t)made->answer,
                      .has_counters = made->has_counters,
                      .expansion_limit = made->outcome == ATTEMPT_EXPANSION_LIMIT,
                      .wall_ns = made->wall_ns,
                      .cpu_ns = made->cpu_ns,
                      .peak_rss = made->peak_bytes};
    memcpy(run.counters, made->counters, sizeof run.counters);
    return run;
}

/* The fault goes first: if the harness dies in between, no run is left without its reason. */
static bool blame_attempt(lane *self, size_t solver, uint32_t index, const attempt *made)
{
    const trial *earlier = experiment_trial(self->driver->bench.experiment, index, solver);
    const run_outcome outcome = outcome_of(made);
    char reason[128];
    fault_record fault = {.puzzle = index,
                          .solver = (uint32_t)solver,
                          .kind = outcome == RUN_CRASH ? FAULT_CRASH : FAULT_WRONG,
                          .reason = made->detail};
    if (run_finished(outcome) && trial_finished(earlier) && earlier->answer != made->answer) {
        (void)snprintf(reason, sizeof reason,
                       "answered %" PRId32 " at first, but %" PRId64 " in round %" PRIu32,
                       earlier->answer, made->answer, self->driver->now.round + 1);
        fault.reason = reason;
    } else if (outcome < RUN_CRASH) {
        return true;
    }
    const hdx_puzzle *puzzle = lane_puzzle(self, index);
    return lane_blame(self, fault, &puzzle, 1);
}

bool lane_record(lane *self, size_t solver, const uint32_t *puzzles, const attempt *attempts,
                 size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!blame_attempt(self, solver, puzzles[i], &attempts[i]))
            return false;
    driver *d = self->driver;
    bool ok = true;
    (void)pthread_mutex_lock(&d->lock);
    for (size_t i = 0; ok && i < count; i++) {
        const run_record run = record_of(d, puzzles[i], solver, &attempts[i]);
        ok = recorder_add_run(d->bench.recorder, &run, &self->error);
        const uint64_t settled = run_finished(run.outcome) ? 1 : d->now.rounds - run.round;
        d->now.left -= HDX_MIN(d->now.left, settled);
        d->now.done++;
    }
    ok = ok && recorder_flush(d->bench.recorder, &self->error);
    (void)pthread_mutex_unlock(&d->lock);
    return ok;
}
