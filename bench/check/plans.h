/* Where a session's puzzles come from. `rule`, unless NULL, is the one that the user chose. */
#ifndef BENCH_CHECK_PLANS_H
#define BENCH_CHECK_PLANS_H

#include "bench/check/puzzle_queue.h"
#include "problems/snake/inputs.h"

bool check_files(check_session *session, char *const *paths, size_t count, input_choice choice,
                 hdx_error *error);
/* Ends after `seconds` or `count` puzzles; 0 is no limit. */
bool check_fuzzed(check_session *session, const hdx_rule *rule, uint64_t seed, double seconds,
                  uint64_t count, hdx_error *error);
/* `complete` says whether some solver got through all of them. */
bool check_exhaustively(check_session *session, const hdx_rule *rule, double seconds,
                        bool *complete, hdx_error *error);

#endif
