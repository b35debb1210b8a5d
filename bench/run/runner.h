/* Running contestants in other processes, under limits. Whatever a contestant does costs only its
 * own run, and nothing that it starts outlives the runner or this program. */
#ifndef BENCH_RUN_RUNNER_H
#define BENCH_RUN_RUNNER_H

#include "bench/run/contestant.h"

enum {
    RUNNER_MAX_BATCH = 100000,
    RUNNER_ANY_CPU = -1,
};

typedef enum {
    ATTEMPT_ANSWERED,
    ATTEMPT_TIME_LIMIT,
    ATTEMPT_MEMORY_LIMIT,
    ATTEMPT_EXPANSION_LIMIT,
    ATTEMPT_CRASHED,       /* a signal, a failing exit status, no answer, or output without end */
    ATTEMPT_ILLEGAL_MOVES, /* they fail the replay, or their number is not the answer */
    ATTEMPT_GARBLED,       /* a line that ends in no answer, or more lines than puzzles */
    ATTEMPT_ONLY_FIRST,    /* on a batch's second puzzle: the program ended well after one answer */
    ATTEMPT_CANNOT_START,  /* the shell could not find or run the command */
} attempt_outcome;

/* One contestant's work on one puzzle. The texts last until the runner is next used. */
typedef struct {
    attempt_outcome outcome;
    bool has_counters;  /* false for a program, and for a worker that had to be ended */
    int64_t answer;     /* moves, HDX_ANSWER_UNSOLVABLE or HDX_ANSWER_UNKNOWN */
    const char *moves;  /* NULL if it gave none. With ATTEMPT_ANSWERED, they passed the replay. */
    const char *detail; /* what went wrong, as printable ASCII; otherwise "" */
    /* A program's times are shared equally among the puzzles of its batch. */
    uint64_t wall_ns;
    uint64_t cpu_ns;
    uint64_t peak_bytes;
    uint64_t counters[HDX_COUNTER_COUNT];
} attempt;

typedef struct {
    size_t contestant; /* its index in the lineup */
    /* For a program they go to one process, in the judge's format for their rule: they must all
     * have the same rule, and fit that format (see hdx_format_holds). */
    const hdx_puzzle *const *puzzles;
    size_t count;      /* 1 to RUNNER_MAX_BATCH */
    hdx_limits limits; /* for each puzzle; a program may be silent for `seconds` at a time */
    double slice;      /* if not 0, a worker starts no further puzzle after this many seconds */
    /* If not NULL, writes each puzzle for a program in place of hdx_write_puzzle(). */
    bool (*write)(FILE *out, size_t index, void *data, hdx_error *error);
    void *write_data;
} run_request;

typedef struct runner runner;

/* Forks the process that starts all others. Call it before making threads, and before allocating
 * much: a program's peak memory is never less than what this process held at this call.
 * All its contestants run on `cpu`; with RUNNER_ANY_CPU, on one that the system finds free.
 * The lineup must outlive the runner. Each thread needs a runner of its own. */
runner *runner_start(const lineup *all, int cpu, hdx_error *error);
void runner_stop(runner *self);

/* Fills in the first *done of the request's `attempts`. It stops after the first that is not
 * ATTEMPT_ANSWERED, and may stop sooner; call again for the rest. *done is 0 only after an
 * interrupt (see interrupt.h). False means that the system failed, never the contestant.
 *
 * A program's failure is laid on the first puzzle without an answer, or else on the last. Where it
 * buffers its output the cause may be a later puzzle: only a smaller batch can tell. */
bool runner_run(runner *self, const run_request *request, attempt *attempts, size_t *done,
                hdx_error *error);

/* A solver's worker lives from one request to the next. This ends them all, so that the next
 * requests get fresh ones. */
bool runner_refresh(runner *self, hdx_error *error);

/* Solves a puzzle with the reference, bfs, or with auto where `quick` is set or bfs would take
 * more than a moment. The answer is HDX_ANSWER_UNKNOWN where neither finishes. */
bool runner_consult(runner *self, const hdx_puzzle *puzzle, hdx_limits limits, bool quick,
                    int64_t *answer, hdx_error *error);

#endif
