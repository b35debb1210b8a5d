/* The parts of a failure's explanation that all problems share. */
#ifndef BENCH_CHECK_EXPLAIN_H
#define BENCH_CHECK_EXPLAIN_H

#include "bench/check/session.h"
#include "bench/support/document.h"

#define INDENT "    "

/* "FAIL mine: crash on " */
void explain_heading(FILE *out, const check_session *session, const check_verdict *verdict);
/* A line with what the solver did. */
void explain_claim(FILE *out, const check_session *session, const check_verdict *verdict,
                   const failure *found);
/* A line on how often a flaky input fails, or on shrinking that the clock ended, or none. */
void explain_doubts(FILE *out, const check_verdict *verdict, bool cut_short);
/* The lines that name the file, if it `was_saved`, and give the command that fails on it again.
 * That has all the solvers where the failure shows only beside the others. */
void explain_replay(FILE *out, const check_session *session, const check_verdict *verdict,
                    const char *path, bool was_saved, bool needs_others);
/* Makes the text the verdict's explanation, and prints it if it `is_shown`. */
bool explain_finish(document *text, const check_session *session, check_verdict *verdict,
                    bool is_shown, hdx_error *error);

/* Whether a test was written for a solver that failed. Prints a line where that falls short. */
void explain_coverage(const check_session *session, const check_verdict *verdict, bool is_covered);
void explain_tests_written(const check_session *session, size_t count);

#endif
