#include "bench/problem/evidence.h"

#include <stdlib.h>
#include <string.h>

#include "support/array.h"
#include "support/error.h"
#include "support/names.h"

static const char *const proof_names[] = {[HDX_PROOF_NONE] = "nothing",
                                          [HDX_PROOF_ASTAR] = "plain A*",
                                          [HDX_PROOF_BFS] = "bfs",
                                          [HDX_PROOF_CERTIFICATE] = "certificate",
                                          NULL};

const char *proof_name(hdx_proof proof)
{
    return proof_names[proof];
}

bool proof_parse(const char *name, hdx_proof *proof, hdx_error *error)
{
    size_t index;
    const bool found = hdx_names_find((hdx_names){"proof", "proofs", hdx_string_at, proof_names},
                                      name, &index, error);
    *proof = (hdx_proof)index;
    return found;
}

static bool add_solution(evidence *known, double upper, const char *solution, hdx_error *error)
{
    if (upper > known->upper || (upper == known->upper && (known->solution || !solution)))
        return true;
    char *copy = solution ? strdup(solution) : NULL;
    if (solution && !copy)
        return HDX_FAIL_MEMORY(error);
    free(known->solution);
    known->solution = copy;
    known->upper = upper;
    known->unsaved = true;
    /* A checked solution outranks any search. */
    if (known->lower > upper) {
        known->lower = NO_BOUND;
        known->proof = known->effort = 0;
    }
    return true;
}

static void add_lower_bound(evidence *known, double lower, hdx_proof proof)
{
    if (proof == HDX_PROOF_NONE || lower == NO_BOUND || lower > known->upper ||
        lower < known->lower || (lower == known->lower && proof <= known->proof))
        return;
    known->lower = lower;
    known->proof = (uint8_t)proof;
    known->unsaved = true;
}

bool evidence_add(evidence *known, const run_result *run, hdx_proof proof, hdx_error *error)
{
    if (!add_solution(known, run->upper, run->solution, error))
        return false;
    add_lower_bound(known, run->lower, proof);
    return true;
}

bool evidence_merge(evidence *known, const evidence *more, hdx_error *error)
{
    if (!add_solution(known, more->upper, more->solution, error))
        return false;
    add_lower_bound(known, more->lower, more->proof);
    known->unconfirmed_lower = HDX_MAX(known->unconfirmed_lower, more->unconfirmed_lower);
    known->effort = HDX_MAX(known->effort, more->effort);
    return true;
}

void evidence_free(evidence *known)
{
    free(known->solution);
    *known = NO_EVIDENCE;
}
