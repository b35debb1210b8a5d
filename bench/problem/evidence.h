/* What is known of one instance's answer on more than a solver's word. */
#ifndef BENCH_PROBLEM_EVIDENCE_H
#define BENCH_PROBLEM_EVIDENCE_H

#include "bench/problem/result.h"

/* How hard the validator's own searches have tried. */
typedef enum {
    EFFORT_NONE,
    EFFORT_BRIEF,    /* enough for most instances, and cheap beside a run */
    EFFORT_USUAL,    /* for code that is not ours */
    EFFORT_THOROUGH, /* before anyone is accused or in dispute */
} validation_effort;

typedef struct {
    char *solution;          /* the best that passed a check: owned, or NULL where it is not kept */
    double upper;            /* its cost, or NO_SOLUTION */
    double lower;            /* NO_SOLUTION for an unsolvable instance */
    float unconfirmed_lower; /* a pruning search's word, which can start a dispute and settle
                                nothing */
    uint8_t proof;           /* the hdx_proof behind `lower` */
    uint8_t effort;          /* a validation_effort */
    bool unsaved;
} evidence;

#define NO_EVIDENCE                                                                                \
    ((evidence){.upper = NO_SOLUTION, .lower = NO_BOUND, .unconfirmed_lower = -INFINITY})

/* Adds what a run shows. Its solution must have been checked; `proof` is its solver's. */
bool evidence_add(evidence *known, const run_result *run, hdx_proof proof, hdx_error *error);
bool evidence_merge(evidence *known, const evidence *more, hdx_error *error);
void evidence_free(evidence *known);

/* In files and for people: "bfs". */
const char *proof_name(hdx_proof proof);
bool proof_parse(const char *name, hdx_proof *proof, hdx_error *error);

static inline bool evidence_is_settled(const evidence *known)
{
    return known->lower == known->upper;
}

#endif
