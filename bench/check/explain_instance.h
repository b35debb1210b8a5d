/* Telling the user about a failure on an instance that is a file. */
#ifndef BENCH_CHECK_EXPLAIN_INSTANCE_H
#define BENCH_CHECK_EXPLAIN_INSTANCE_H

#include "bench/check/instance_test.h"

typedef struct {
    bool is_brief;  /* only two lines are printed, since another failure was shown in full */
    bool cut_short; /* the search for a smaller instance was */
} instance_notes;

/* Sets and prints the verdict's explanation. An instance that a generator made is saved. */
bool explain_instance(check_session *session, check_verdict *verdict, const instance_test *test,
                      instance_notes notes, hdx_error *error);
/* Makes the test's trouble the session's, naming its instance, which is saved if need be. */
bool explain_trouble(check_session *session, const instance_test *test, hdx_error *error);

#endif
