/* Giving a session's puzzles to its solvers, many at a time. */
#ifndef BENCH_CHECK_PUZZLE_QUEUE_H
#define BENCH_CHECK_PUZZLE_QUEUE_H

#include "bench/check/session.h"

/* Once, before the rest: sets what each solver may be given. */
void queue_start(check_session *self);
/* Learns how each program reads puzzles of a rule. Adding a case does so too. */
bool queue_prepare(check_session *self, hdx_rule rule, hdx_error *error);
/* In place of session_begin_group(). */
bool queue_begin_group(check_session *self, const char *name, group_kind kind, double seconds,
                       hdx_error *error);
/* A puzzle_visitor. It ends the walk when time is up, or when no solver is left to fail. */
bool queue_add(void *session, hdx_puzzle *puzzle, hdx_error *error);
/* Examines the cases that are waiting. */
bool queue_flush(check_session *self, hdx_error *error);

#endif
