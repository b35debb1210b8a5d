/* Stress testing: the user's generator makes instances, small ones first, until each solver fails
 * or the time is up. */
#ifndef BENCH_CHECK_STRESS_H
#define BENCH_CHECK_STRESS_H

#include "bench/check/generator.h"

typedef struct {
    hdx_range sizes;
    uint32_t seed;  /* of the first instance */
    double seconds; /* with `count`, 0 for no limit */
    uint64_t count;
} stress_plan;

/* One solver's first failure, from which a judge's test is made. Starts as {0}. */
typedef struct {
    bool is_found;
    failure_rate rate;
    instance_test test; /* with files of its own, or without any where it can be no judge's test */
} failing_test;

bool failing_test_keep(failing_test *self, check_session *session, const instance_test *test,
                       const check_verdict *verdict, hdx_error *error);

/* The instances are one group. `first` has one for each solver. */
bool stress_test(check_session *session, stress_plan plan, failing_test *first, hdx_error *error);

#endif
