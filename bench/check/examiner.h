/* Gives cases to one solver, and finds the first on which it fails. */
#ifndef BENCH_CHECK_EXAMINER_H
#define BENCH_CHECK_EXAMINER_H

#include "bench/check/oracle.h"
#include "bench/check/range.h"
#include "bench/run/runner.h"

typedef enum {
    FAILURE_NONE,
    FAILURE_WRONG_ANSWER,
    FAILURE_ILLEGAL_MOVES,
    FAILURE_BAD_OUTPUT,
    FAILURE_CRASH,
    FAILURE_TIMEOUT,
    FAILURE_MEMORY,
    FAILURE_KINDS,
} failure_kind;

typedef struct {
    failure_kind kind;
    size_t first; /* the process that failed was given `count` of the cases, from this one on */
    size_t count;
    size_t index;     /* where it showed; a buffered program may have crashed on a later case */
    int64_t answer;   /* or HDX_ANSWER_UNKNOWN */
    bool proven;      /* the answer came with moves that passed the replay */
    char detail[512]; /* printable ASCII, or "" */
} failure;

typedef struct {
    runner *runner;
    oracle *oracle;
    size_t contestant;
    const char *label;
    bool is_program;
    bool is_built_in; /* exact but perhaps slow: stopping in good order at a limit is no failure */
    hdx_limits limits;
    double brief_seconds;     /* if not 0, a built-in solver is asked to give up after so long */
    puzzle_range accepted[2]; /* by rule */
    size_t batch;             /* the most cases to a process */
    /* Times steer how work is cut up, never what is found. */
    double start_seconds;
    double case_seconds;
    uint64_t undecided; /* cases on which it reached a limit without being at fault */
} examiner;

/* runner_run(), with each case written as it lists its stones. A command that cannot be started is
 * an error. */
bool examiner_run(examiner *self, const test_case *items, size_t count, double seconds,
                  attempt *attempts, size_t *done, hdx_error *error);
/* The cases have one rule, and go to one fresh process if there are at most self->batch.
 * After an interrupt it finds nothing. */
bool examine(examiner *self, test_case *items, size_t count, failure *found, hdx_error *error);
/* The same, where `seconds` without an answer counts as a timeout. */
bool examine_within(examiner *self, test_case *items, size_t count, double seconds, failure *found,
                    hdx_error *error);
/* A time that so many cases of the usual kind stay well within. */
double examiner_patience(const examiner *self, size_t count);
/* How many cases take about `seconds`, or more where a process is slow to start. */
size_t examiner_portion(const examiner *self, double seconds);

/* "wrong answer", "crash" */
const char *failure_name(failure_kind kind);

#endif
