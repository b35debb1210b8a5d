/* Checking solvers of a problem of files: on the user's tests, and on what a generator makes. */
#ifndef BENCH_CHECK_INSTANCE_PLANS_H
#define BENCH_CHECK_INSTANCE_PLANS_H

#include "bench/check/stress.h"

/* Each instance of the request is a group, and they run from the smallest to the largest. Then
 * come the generator's, and then the tests are written, where the settings ask for those. */
bool check_instances(check_session *session, const instance_request *request, stress_plan plan,
                     hdx_error *error);

#endif
