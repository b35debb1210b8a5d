/* Deciding who is wrong when answers differ. Evidence decides, never a vote. */
#ifndef BENCH_RUN_REFEREE_H
#define BENCH_RUN_REFEREE_H

#include "puzzle/puzzle.h"

typedef struct {
    int64_t answer; /* HDX_ANSWER_UNKNOWN where it makes none */
    bool replayed;  /* it came with moves that passed the replay */
    bool built_in;
} claim;

typedef enum {
    RULED_BY_NOTHING, /* the answer is not known */
    RULED_BY_AGREEMENT,
    RULED_BY_EXPECTED,
    RULED_BY_REFERENCE,
} ruling_basis;

typedef struct {
    ruling_basis basis;
    int64_t answer;
    const claim *shortest; /* of those that were replayed, or NULL */
    bool disputed;         /* claims that nothing refutes still differ */
    bool expected_refuted;
} ruling;

/* As runner_consult(). */
typedef bool reference_function(void *data, bool quick, int64_t *answer, hdx_error *error);

/* Asks the reference where answers still differ after the replays, and, quickly, where neither a
 * built-in solver nor an expected answer vouches for them. */
bool referee_rule(const claim *claims, size_t count, int64_t expected, reference_function *consult,
                  void *data, ruling *ruled, hdx_error *error);

/* Whether a replayed solution does better than this answer. */
bool ruling_beats(const ruling *ruled, int64_t answer);
bool ruling_refutes(const ruling *ruled, int64_t answer);

#endif
