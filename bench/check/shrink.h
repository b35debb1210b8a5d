/* Making a failing input small, while it keeps failing in the same way. */
#ifndef BENCH_CHECK_SHRINK_H
#define BENCH_CHECK_SHRINK_H

#include "bench/check/test_runner.h"

/* The input of one process, and how it fails. */
typedef struct {
    case_list cases;
    failure found;
    failure_rate rate;
    bool is_probe; /* the cases are the easy ones that a program is given first */
    bool shrunk;
    bool cut_short; /* by the clock, so another run may shrink it differently */
} failing_input;

/* The steps depend on the input and the solver's answers alone. They end after a fixed number of
 * tries or, for a slow solver, after `seconds`. */
bool shrink(test_runner *subject, failing_input *proof, double seconds, hdx_error *error);
/* Finds out whether the failure is flaky. If so, and it `may_shrink`, the case where it showed
 * takes the place of the input, provided that it fails alone too. */
bool measure_flakiness(test_runner *subject, failing_input *proof, bool may_shrink,
                       hdx_error *error);

#endif
