/* The one place that decides who is right. Evidence decides, never a vote:
 *
 *   a solution that passes a check, whoever found it   settles the upper bound;
 *   a certificate, or a plain search                   settles the lower bound, or "unsolvable";
 *   a stored answer, or a solver's word                settles nothing, but can start a dispute.
 *
 * Each solver is held to its promise and to the bounds that it reports, and to no more. */
#ifndef BENCH_VALIDATE_VALIDATOR_H
#define BENCH_VALIDATE_VALIDATOR_H

#include "bench/problem/problem.h"

typedef enum {
    STANDING_SILENT, /* it gave no answer, and nothing speaks against its bounds */
    STANDING_CONFIRMED,
    STANDING_NOT_REFUTED,
    STANDING_DISPUTED, /* it conflicts with another claim, and nothing refutes either */
    STANDING_REFUTED,
} claim_standing;

/* What a solver says of one instance. */
typedef struct {
    const char *name;
    double promise;
    bool built_in;
    double answer; /* with the two bounds, as in its run_result */
    double lower;
    double upper;
    claim_standing standing; /* set by validate() */
} claim;

#define SILENT_CLAIM                                                                               \
    ((claim){.promise = HDX_PROMISE_EXACT,                                                         \
             .answer = NO_ANSWER,                                                                  \
             .lower = NO_BOUND,                                                                    \
             .upper = NO_SOLUTION})

claim claim_of_run(const char *name, double promise, bool built_in, const run_result *run);

typedef struct {
    const problem *problem;
    const instance_data *instance; /* NULL where only records are at hand */
    double expected;               /* the answer that came with it, or NO_ANSWER */
    evidence *known;               /* has what the claims' runs showed */
    claim *claims;
    size_t count;
    claim stored; /* the expected answer; set by validate() */
} validation;

validation validation_new(const problem *p, const instance_data *instance, evidence *known,
                          claim *claims, size_t count);

/* The problem's own searches, if it has any. Each thread needs its own. */
typedef struct {
    const reference_protocol *references;
    void *searches;
} validator;

enum {
    VALIDATOR_EXPANSIONS = 200000,
};

/* Call validator_free() even after a failure. */
bool validator_start(validator *self, const problem *p, uint64_t expansions, hdx_error *error);
void validator_free(validator *self);
/* Searches with that much effort, unless it has been spent already. */
bool validator_gather(validator *self, const instance_data *instance, evidence *known,
                      validation_effort effort, hdx_error *error);

/* Gives each claim its standing, gathering as much more evidence as the claims call for. */
bool validate(validator *self, validation *v, hdx_error *error);
/* The same from the evidence at hand. */
void validate_as_known(validation *v);

/* After either: lets the claim of a solver that the user trusts decide the disputes that it is in.
 * Evidence outranks it, so a refuted claim decides nothing. */
void validation_trust(validation *v, size_t trusted);

/* In explanation.c. Says in `words` what speaks against a refuted or disputed claim, which may be
 * v->stored: "answered 9, but bfs has a solution of 7 moves". */
void validation_explain(const validation *v, const claim *c, hdx_error *words);
/* Appends the part after "but", for a refuted claim. */
void validation_add_refutation(const validation *v, const claim *c, hdx_error *words);
/* As validation_explain(), after validation_trust(). */
void validation_explain_trusting(const validation *v, const claim *c, size_t trusted,
                                 hdx_error *words);

/* Whether a checked solution is better than the claim allows. */
bool claim_is_beaten(const problem *p, const claim *c, const evidence *known);
/* Whether it is that, or claims better than what is proved to be the best. */
bool claim_is_outside(const problem *p, const claim *c, const evidence *known);
/* Whether no solution at all can cost what it answers, and then why. */
bool claim_is_impossible(const validation *v, const claim *c, hdx_error *why);
/* Whether both cannot be true. */
bool claims_conflict(const problem *p, const claim *a, const claim *b);
/* The unconfirmed lower bound, as a claim. */
claim claim_of_reference(const evidence *known);

/* The range in which a claim puts the least cost. */
double claim_low(const problem *p, const claim *c);
double claim_high(const claim *c);

#endif
