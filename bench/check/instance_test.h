/* One instance of a problem of files, given to the solvers and judged. */
#ifndef BENCH_CHECK_INSTANCE_TEST_H
#define BENCH_CHECK_INSTANCE_TEST_H

#include "bench/check/session.h"
#include "problems/files/instance.h"

typedef enum {
    OUTCOME_NOT_RUN,
    OUTCOME_SKIPPED,  /* the reference reached a limit */
    OUTCOME_UNJUDGED, /* the reference or the checker failed */
    OUTCOME_LIMIT,    /* that is no fault */
    OUTCOME_RIGHT,
    OUTCOME_NOT_REFUTED,
    OUTCOME_FAILED,
} outcome_kind;

typedef struct {
    outcome_kind kind;
    answer_doubt doubt;
    failure found;
    /* The solver whose claim speaks against this one's, or NO_RIVAL where its run alone does. */
    size_t rival;
    bool answers_in_text; /* so only the outputs can show what differs */
    double seconds;
} test_outcome;

#define NO_RIVAL SIZE_MAX

/* Starts as {0}. */
typedef struct {
    char *folder; /* in the runner's workspace, for what the programs print */
    file_instance *file;
    test_outcome *outcomes; /* one for each solver */
    bool borrows_answer;    /* its answer file is the reference's output */
    hdx_error trouble;      /* of the reference or the checker, unless of kind HDX_ERROR_NONE */
    /* Where a generator made it. */
    char *command;
    uint32_t seed;
    uint64_t size;
} instance_test;

/* Makes its folder, and copies `file`. Call instance_test_close() even after a failure. */
bool instance_test_open(instance_test *self, check_session *session, const file_instance *file,
                        hdx_error *error);
/* The same for a file that the caller will set. */
bool instance_test_open_empty(instance_test *self, check_session *session, hdx_error *error);
void instance_test_close(instance_test *self);
/* Where a solver's output is, if it was kept. */
const char *instance_test_output(const instance_test *self, size_t solver, char path[PATH_MAX]);
/* Whether the problem's instances come with answer files. */
bool problem_has_answer_files(const problem *p);
/* Whether no output can be judged without one. */
bool problem_needs_answer_files(const problem *p);

/* Runs the solvers that are `wanted`, up to `repeats` times until one fails. */
bool instance_test_run(instance_test *self, check_session *session, const bool *wanted,
                       uint32_t repeats, hdx_error *error);
/* Sets the solvers that it takes to show one's failure: that, and any that speak against it. */
void instance_test_witnesses(const instance_test *self, const check_session *session, size_t solver,
                             bool *wanted);
bool instance_test_measure(const instance_test *self, check_session *session, size_t solver,
                           failure_rate *rate, hdx_error *error);
/* Adds the outcomes to a group's verdicts, all but for the failures' explanations. */
bool instance_test_tally(const instance_test *self, check_session *session, check_verdict *verdicts,
                         hdx_error *error);

#endif
