/* Storing answers with generated puzzles. Each is auto's, and is validated before it is stored. */
#ifndef PROBLEMS_SNAKE_ANSWER_KEY_H
#define PROBLEMS_SNAKE_ANSWER_KEY_H

#include "bench/validate/validator.h"
#include "generators/generator.h"

/* Starts as {0}. */
typedef struct {
    validator validator;
    hdx_solver *solver;
    uint64_t stored, unconfirmed, unanswered;
} answer_key;

/* generator_next(), with the answer added if the request asks for it. */
const hdx_puzzle *answer_key_next(answer_key *key, generator *maker, hdx_error *error);
/* Writes lines that start with `prefix`, on the answers that are missing or not confirmed. */
void answer_key_report(const answer_key *key, const char *prefix, FILE *out);
void answer_key_free(answer_key *key);

#endif
