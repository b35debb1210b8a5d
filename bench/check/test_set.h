/* A few judge's tests on which every failing solver fails. */
#ifndef BENCH_CHECK_TEST_SET_H
#define BENCH_CHECK_TEST_SET_H

#include "bench/check/session.h"

/* After a session with `as_judged`: saves the tests in the folder, runs every solver on them as
 * further groups, and says what it wrote and which failure no test shows. */
bool write_test_set(check_session *session, hdx_error *error);

#endif
