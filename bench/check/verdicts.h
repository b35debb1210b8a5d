/* A session's verdicts, for people and for CI. Callers check `out` for a failed write. */
#ifndef BENCH_CHECK_VERDICTS_H
#define BENCH_CHECK_VERDICTS_H

#include "bench/check/session.h"

typedef void verdict_writer(FILE *out, const check_session *session);

/* A line for each solver, and the number of distinct instances. */
void write_verdicts_text(FILE *out, const check_session *session);
/* A row for each solver, and a column for each group. Of many groups, the table has only
 * some on which a solver failed. */
bool write_verdicts_table(FILE *out, const check_session *session, hdx_error *error);
void write_verdicts_csv(FILE *out, const check_session *session);
/* Both have a test for each solver and group. */
void write_verdicts_tap(FILE *out, const check_session *session);
void write_verdicts_junit(FILE *out, const check_session *session);

/* The sums over all groups, with the first failure. */
check_verdict verdict_of_solver(const check_session *session, size_t solver);
/* The number of instances on which the solver passed or failed. */
uint64_t verdict_judged(const check_verdict *verdict);
/* Whether there is none, and then why. */
bool verdict_is_skipped(const check_verdict *verdict);
const char *reason_for_skipping(const check_session *session, const check_verdict *verdict);

#endif
