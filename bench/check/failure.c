#include "bench/check/failure.h"

#include "bench/support/clock.h"
#include "bench/support/interrupt.h"

#define STEADY_SECONDS 0.2
#define MOST_SECONDS 3.0

enum {
    FEW_RUNS = 5,
    STEADY_RUNS = 20,
    FLAKY_RUNS = 200,
    EXPECTED_FAILURES = 20, /* in a replay, which leaves room for a rate that was judged too high */
};

void failure_set_run(failure *found, const run_result *run, const char *preface)
{
    found->kind = run->stop;
    found->exit_status = run->exit_status;
    found->signal = run->signal;
    (void)snprintf(found->detail, sizeof found->detail, "%s%s", preface, result_reason(run));
}

void failure_set_claim(failure *found, bool disputed, const char *words)
{
    found->kind = HDX_STOP_WRONG_ANSWER;
    found->disputed = disputed;
    (void)snprintf(found->detail, sizeof found->detail, "%.500s", words);
}

const char *failure_name(const failure *found)
{
    static const char *const names[HDX_STOP_COUNT] = {
        [HDX_STOP_WRONG_ANSWER] = "wrong answer",  [HDX_STOP_ILLEGAL_MOVES] = "illegal moves",
        [HDX_STOP_BAD_OUTPUT] = "bad output",      [HDX_STOP_TIME_LIMIT] = "timeout",
        [HDX_STOP_MEMORY_LIMIT] = "out of memory", [HDX_STOP_GAVE_UP] = "no answer",
    };
    return found->disputed ? "dispute" : names[found->kind] ? names[found->kind] : "crash";
}

bool failures_alike(const failure *a, const failure *b)
{
    return a->kind == b->kind && a->disputed == b->disputed &&
           (a->kind != HDX_STOP_CRASH ||
            (a->signal == b->signal && (a->signal || a->exit_status == b->exit_status)));
}

static bool needs_more_runs(failure_rate rate, double seconds)
{
    if (is_flaky(rate))
        return rate.runs < FEW_RUNS || (rate.runs < FLAKY_RUNS && seconds < MOST_SECONDS);
    return rate.runs < STEADY_RUNS &&
           seconds < (rate.runs < FEW_RUNS ? MOST_SECONDS : STEADY_SECONDS);
}

bool measure_failure_rate(const failure *found, failure_test *test, void *data, failure_rate *rate,
                          hdx_error *error)
{
    const double start = now_seconds();
    while (needs_more_runs(*rate, now_seconds() - start)) {
        failure again;
        if (!test(data, &again, error))
            return false;
        if (interrupt_signal())
            break;
        rate->runs++;
        rate->failures += failures_alike(found, &again);
    }
    return true;
}

uint32_t runs_to_show(failure_rate rate)
{
    return is_flaky(rate) ? EXPECTED_FAILURES * (rate.runs + 1) / (rate.failures + 1) : 1;
}
