/* What is recorded of one solver's work on one instance. */
#ifndef BENCH_RECORDS_RUN_H
#define BENCH_RECORDS_RUN_H

#include "bench/problem/result.h"

/* The classes in which files and summaries count stops. Where the rounds of an instance differ, the
 * last of these that occurs is the instance's outcome. */
typedef enum {
    RUN_SOLVED,
    RUN_UNSOLVABLE,
    RUN_TIMEOUT, /* the limit on time or on expansions, or one of the solver's own */
    RUN_MEMOUT,
    RUN_CRASH,
    RUN_WRONG,
    RUN_OUTCOME_COUNT,
} run_outcome;

typedef struct {
    uint32_t instance; /* an index into the experiment's instances */
    uint32_t solver;
    uint32_t round; /* from 0; warm-up is not recorded */
    bool disturbed; /* something else took its time, also when it was made again */
    /* Its times are times to solve only if it finished. An experiment keeps the best solution with
     * the instance, and none here. */
    run_result result;
    uint32_t seed;     /* that the solver was given; 0 in files from before runs had one */
    uint32_t previous; /* set by the experiment: its trial's run before, as an index plus 1, or 0 */
} run_record;

typedef enum {
    FAULT_CRASH,
    FAULT_WRONG,
    FAULT_DISPUTE, /* answers differ, and nothing could tell which is right */
} fault_kind;

/* Explains a crash or a wrong answer. It may come at any time after the runs that it concerns,
 * and FAULT_WRONG and FAULT_CRASH overrule whatever they said. */
typedef struct {
    uint32_t instance;
    uint32_t solver;
    fault_kind kind;
    const char *reason;  /* "answered 9, but bfs has a solution of 7 moves" */
    const char *command; /* a shell command that reproduces it, or NULL */
} fault_record;

run_outcome run_outcome_of(hdx_stop stop);
/* "solved", "unsolvable", "timeout", "memout", "crash", "wrong" */
const char *run_outcome_name(run_outcome outcome);
/* "crash", "wrong", "dispute" */
const char *fault_kind_name(fault_kind kind);

/* From 1 to 2^31 - 1, and the same for every solver. `position` is in the whole set. */
uint32_t run_seed(uint64_t benchmark_seed, uint64_t position, uint32_t round);

static inline bool run_finished(run_outcome outcome)
{
    return outcome == RUN_SOLVED || outcome == RUN_UNSOLVABLE;
}

#endif
