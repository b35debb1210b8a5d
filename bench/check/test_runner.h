/* Gives cases to one solver, and finds the first on which it fails. */
#ifndef BENCH_CHECK_TEST_RUNNER_H
#define BENCH_CHECK_TEST_RUNNER_H

#include "bench/check/case.h"
#include "bench/exec/runner.h"
#include "generators/fuzz/domain.h"

#define NO_FAILURE HDX_STOP_SOLVED

typedef struct {
    hdx_stop kind;
    bool disputed;    /* a wrong answer that conflicts with another claim, and is not refuted */
    bool by_relation; /* found on forms of the case, whose own answer may be right */
    size_t first;     /* the process that failed was given `count` of the cases, from this one on */
    size_t count;
    size_t index;     /* where it showed; a buffered program may have crashed on a later case */
    char detail[512]; /* what the solver did: "answered 9, but ..." */
} failure;

typedef struct {
    runner *runner;
    validator *validator;
    size_t solver;
    const char *label;
    double promise;
    bool is_program;
    bool exact;        /* its output must be the judge's, to the letter */
    bool cannot_start; /* which is why testing it failed */
    bool is_built_in;  /* exact but perhaps slow: stopping in good order at a limit is no failure */
    hdx_limits limits;
    double brief_seconds;      /* if not 0, a built-in solver is asked to give up after so long */
    puzzle_domain accepted[2]; /* by rule */
    size_t batch;              /* the most cases to a process */
    /* Times steer how work is cut up, never what is found. */
    double start_seconds;
    double case_seconds;
    uint64_t undecided; /* cases on which it reached a limit without being at fault */
} test_runner;

/* runner_run() on cases. A command that cannot be started is
 * an error. */
bool test_runner_run(test_runner *self, const test_case *items, size_t count, double seconds,
                     run_result *records, size_t *done, hdx_error *error);
/* The cases have one rule, and go to one fresh process if there are at most self->batch.
 * After an interrupt it finds nothing. */
bool examine(test_runner *self, test_case *items, size_t count, failure *found, hdx_error *error);
/* The same, where `seconds` without an answer counts as a timeout. */
bool examine_within(test_runner *self, test_case *items, size_t count, double seconds,
                    failure *found, hdx_error *error);
/* A time that so many cases of the usual kind stay well within. */
double test_runner_patience(const test_runner *self, size_t count);
/* How many cases take about `seconds`, or more where a process is slow to start. */
size_t test_runner_portion(const test_runner *self, double seconds);

/* "wrong answer", "crash" */
const char *failure_name(const failure *found);

#endif
