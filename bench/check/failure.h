/* How a solver failed a test, and how often it does so. */
#ifndef BENCH_CHECK_FAILURE_H
#define BENCH_CHECK_FAILURE_H

#include "bench/problem/result.h"

#define NO_FAILURE HDX_STOP_SOLVED

typedef struct {
    hdx_stop kind;
    int16_t exit_status; /* with the signal, of a crash, as its run_result has them */
    uint8_t signal;
    bool disputed;    /* a wrong answer that conflicts with another claim, and is not refuted */
    bool by_relation; /* found on forms of the case, whose own answer may be right */
    size_t first;     /* the process that failed was given `count` of the cases, from this one on */
    size_t count;
    size_t index;     /* where it showed; a buffered program may have crashed on a later case */
    char detail[512]; /* what the solver did: "answered 9, but ..." */
} failure;

/* Makes it the failure of a run that ended badly. `preface` goes before the run's reason. */
void failure_set_run(failure *found, const run_result *run, const char *preface);
/* Makes it a claim's that is refuted or in dispute. */
void failure_set_claim(failure *found, bool disputed, const char *words);
/* For one that was found among the cases from this one on. */
static inline void failure_shift(failure *found, size_t first)
{
    found->first += first;
    found->index += first;
}

/* "wrong answer", "crash" */
const char *failure_name(const failure *found);
/* Whether they may be the same fault. Two crashes are only with the same signal or status. */
bool failures_alike(const failure *a, const failure *b);

/* Of runs on an input after the one that first failed. Starts as {0}. */
typedef struct {
    uint32_t runs, failures;
} failure_rate;

/* Runs the input once more, and says how it went. */
typedef bool failure_test(void *data, failure *again, hdx_error *error);

/* Adds some runs to the rate, and many more once one of them has not failed like `found`. */
bool measure_failure_rate(const failure *found, failure_test *test, void *data, failure_rate *rate,
                          hdx_error *error);

static inline bool is_flaky(failure_rate rate)
{
    return rate.failures < rate.runs;
}

/* How many runs make it very likely that the failure shows. */
uint32_t runs_to_show(failure_rate rate);

#endif
