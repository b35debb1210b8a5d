/* Telling the user about a failure on puzzles, and keeping its input. */
#ifndef BENCH_CHECK_EXPLAIN_PUZZLE_H
#define BENCH_CHECK_EXPLAIN_PUZZLE_H

#include "bench/check/session.h"

/* Sets and prints the verdict's explanation. Unless `save`, the group's own file is the replay. */
bool explain_puzzles(check_session *session, check_verdict *verdict, failing_input *proof,
                     bool save, hdx_error *error);

#endif
