/* Looks for a step that rules out the path or cycle that the checker is asking about. */
#ifndef HDX_PROVE_QUESTIONS_H
#define HDX_PROVE_QUESTIONS_H

#include "bounds/longest.h"
#include "verify/rules.h"

typedef struct {
    hdx_checker *checker;
    json_t *known; /* an object with the steps for the questions asked before, or null for none */
    hdx_run run;   /* keeps the time, and the memory of the rest */
    hdx_space space;
    hdx_subgraph graph;
    hdx_longest longest;
} hdx_answerer;

/* It starts as zeros, and must not move. Stop it even after a failure, which is for want of memory
 * or, with an error of input, at a limit. */
bool hdx_answerer_start(hdx_answerer *self, const hdx_puzzle *puzzle, hdx_limits limits,
                        hdx_error *error);
void hdx_answerer_stop(hdx_answerer *self);
/* Gives the step, which `known` owns, or NULL if none was found. The dear rules are all but
 * residues. */
json_t *hdx_answer_question(hdx_answerer *self, bool by_dear_rules);

/* What shares.c provides: a step of shares or cuts for the checker's question, for the caller to
 * release, or NULL. `exists` is set if it finds what the question asks for. */
json_t *hdx_find_shares(hdx_answerer *self, bool *exists);

#endif
