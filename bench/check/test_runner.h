/* Gives cases to one solver, and finds the first on which it fails. */
#ifndef BENCH_CHECK_TEST_RUNNER_H
#define BENCH_CHECK_TEST_RUNNER_H

#include "bench/check/case.h"
#include "bench/check/failure.h"
#include "bench/exec/batches.h"
#include "bench/exec/runner.h"
#include "generators/fuzz/domain.h"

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
    bool by_cpu_time;
    uint32_t repeats;          /* the most runs of a test that has not failed yet */
    double brief_seconds;      /* if not 0, a built-in solver is asked to give up after so long */
    puzzle_domain accepted[2]; /* by rule */
    size_t batch;              /* the most cases to a process */
    batch_habits habits;
    /* Times steer how work is cut up, never what is found. */
    double start_seconds;
    double case_seconds;
    uint64_t undecided; /* cases on which it reached a limit without being at fault */
} test_runner;

/* runner_run(), on any problem. A timeout that a busy machine may have caused stands only if the
 * solver's CPU time bears it out. A command that cannot be started is an error. */
bool test_runner_call(test_runner *self, const instance_data *const *instances, size_t count,
                      double seconds, run_result *records, size_t *done, hdx_error *error);

/* The cases have one rule, and go to one fresh process if there are at most self->batch.
 * After an interrupt it finds nothing. */
bool examine(test_runner *self, test_case *items, size_t count, failure *found, hdx_error *error);
/* The same, up to self->repeats times until it finds a failure. */
bool examine_repeatedly(test_runner *self, test_case *items, size_t count, failure *found,
                        hdx_error *error);
/* With no search for the case that broke a process. `seconds` without an answer is a timeout. */
bool examine_within(test_runner *self, test_case *items, size_t count, double seconds,
                    failure *found, hdx_error *error);
/* A time that so many cases of the usual kind stay well within. */
double test_runner_patience(const test_runner *self, size_t count);
/* How many cases take about `seconds`, or more where a process is slow to start. */
size_t test_runner_portion(const test_runner *self, double seconds);

#endif
