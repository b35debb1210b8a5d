/* Running a batch of instances in one process, and finding what broke it. A program may buffer its
 * output, so the place where a crash or a limit shows proves nothing: only smaller batches tell. */
#ifndef BENCH_EXEC_BATCHES_H
#define BENCH_EXEC_BATCHES_H

#include <stdatomic.h>

#include "bench/exec/ending.h"

/* `count` instances in a row, by the caller's numbers. */
typedef struct {
    size_t first, count;
} batch_range;

/* How one process ended. */
typedef struct {
    hdx_stop stop; /* of the run that broke the batch, or HDX_STOP_SOLVED */
    size_t at;     /* where that showed */
    reason_buffer reason;
    bool is_certain; /* the instance at `at` is the cause, as when the solver is no program */
    bool is_excused; /* it is the cause, but no failure: the search goes on */
    bool is_cut;     /* by an interrupt or a deadline, so nothing more is run */
} batch_ending;

typedef enum {
    BATCH_SOUND, /* at worst it was slow as a whole, or the search was cut */
    BATCH_BAD_INSTANCE,
    BATCH_BAD_TOGETHER, /* these instances fail in one process, and neither half of them does */
    BATCH_READS_ONE,    /* the program answers only the first instance of its input */
} batch_verdict;

typedef struct {
    batch_verdict verdict;
    batch_range input; /* of the process that failed */
    batch_ending ending;
} batch_failure;

/* What has been learnt of one solver. It starts as {0}, and threads may share it. */
typedef struct {
    atomic_bool answers_many;
    atomic_size_t hanging_size; /* of a batch that made it hang, or 0 */
} batch_habits;

typedef struct {
    batch_range input;
    /* If not 0, each instance has been answered already, and this asks whether the batch hangs. It
     * gets so many seconds beyond the limit. */
    double more_seconds;
} batch_attempt;

typedef struct {
    /* Runs one process. *ending starts as that of a batch which went well. */
    bool (*run)(void *data, batch_attempt attempt, batch_ending *ending, hdx_error *error);
    /* If NULL, the search ends at the first failure. Otherwise every instance gets its run, and
     * this is told of each BATCH_BAD_TOGETHER. */
    bool (*blame)(void *data, const batch_failure *found, hdx_error *error);
    void *data;
    batch_habits *habits;
    double limit_seconds;
} batch_caller;

/* Runs the batch, and then its halves for as long as the cause of a failure is in doubt. */
bool batch_run(const batch_caller *caller, batch_range whole, batch_failure *first,
               hdx_error *error);

/* From the results of runner_run() on `input`. */
batch_ending batch_ending_of(batch_range input, const run_result *results, size_t done,
                             bool is_certain);

/* Whether the results of that process stand, so that its instances will not be run again. */
static inline bool batch_is_final(batch_range input, const batch_ending *ending)
{
    return !stops_batch(ending->stop) || ending->is_certain || input.count == 1;
}

#endif
