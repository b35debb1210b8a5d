/* The validator's own searches, and its use of certificates. Every limit here is a count, never a
 * time, so that a puzzle is judged alike on every machine. */
#include <string.h>

#include "problems/snake/parts.h"
#include "problems/snake/snake.h"
#include "prove/prove.h"
#include "solvers/catalog.h"
#include "support/array.h"
#include "support/error.h"
#include "verify/certificate.h"

enum {
    BRIEF_EXPANSIONS = 2000,
    THOROUGH_FACTOR = 10,
    BRIEF_PROVER_WORK = 500, /* for each expansion that a search may make */
    USUAL_PROVER_WORK = 1500,
    REFERENCE_BYTES = 1 << 30,
};

typedef struct {
    hdx_solver *bfs;
    hdx_solver *astar;
    hdx_solver *strongest;
    uint64_t expansions;
} searches;

static void free_searches(void *data)
{
    searches *self = data;
    hdx_solver_free(self->bfs);
    hdx_solver_free(self->astar);
    hdx_solver_free(self->strongest);
    free(self);
}

static void *start(uint64_t expansions, hdx_error *error)
{
    searches *self = calloc(1, sizeof *self);
    if (!self) {
        HDX_FAIL_MEMORY(error);
        return NULL;
    }
    self->expansions = expansions;
    if ((self->bfs = hdx_solver_new(NULL, "bfs", error)) &&
        (self->astar = hdx_solver_new(NULL, "astar-distance", error)) &&
        (self->strongest = hdx_solver_new(NULL, "auto", error)))
        return self;
    free_searches(self);
    return NULL;
}

/* Rounded down, it is still a lower bound. */
static float as_lower_bound(double bound)
{
    const float near = (float)bound;
    return near > bound ? nextafterf(near, 0) : near;
}

static bool consult(hdx_solver *solver, const hdx_puzzle *puzzle, uint64_t expansions,
                    evidence *known, hdx_error *error)
{
    const hdx_proof proof = hdx_solver_proof(solver);
    if (evidence_is_settled(known) && known->proof >= proof)
        return true;
    hdx_solver_set_limits(solver, (hdx_limits){.bytes = REFERENCE_BYTES, .expansions = expansions});
    run_result run = result_of_record(hdx_solver_run(solver, puzzle));
    hdx_error why;
    problem_check_run(&snake_problem, puzzle, &run, &why);
    if (hdx_stop_is_fault(run.stop))
        return HDX_FAIL_SYSTEM(error, "a reference of holedox's own is at fault: it %s",
                               run.reason);
    if (proof == HDX_PROOF_NONE)
        known->unconfirmed_lower = as_lower_bound(run.lower);
    return evidence_add(known, &run, proof, error);
}

/* The prover's word counts for nothing: only what the checker accepts, and moves that replay. */
static bool add_certificate(const hdx_puzzle *puzzle, const json_t *line, evidence *known,
                            hdx_error *error)
{
    run_result shown = result_of_stop(HDX_STOP_GAVE_UP, NULL);
    const char *shorter = json_string_value(json_object_get(line, "shorter"));
    hdx_certificate_verdict verdict;
    if (shorter && hdx_replay(puzzle, shorter, &verdict.words)) {
        shown.solution = shorter;
        shown.upper = (double)strlen(shorter);
        return evidence_add(known, &shown, HDX_PROOF_NONE, error);
    }
    char *text = json_dumps(line, JSON_COMPACT);
    if (!text)
        return HDX_FAIL_MEMORY(error);
    const bool ok = hdx_certificate_check(puzzle, text, strlen(text), &verdict, error);
    free(text);
    shown.lower = cost_of_distance(verdict.lower);
    return ok && (shown.lower <= fmax(known->lower, 0) ||
                  evidence_add(known, &shown, HDX_PROOF_CERTIFICATE, error));
}

static bool certify(void *data, const instance_data *puzzle, evidence *known,
                    validation_effort effort, double bound, hdx_error *error)
{
    const searches *self = data;
    if (evidence_is_settled(known))
        return true;
    hdx_record claimed = hdx_record_of_stop(HDX_STOP_GAVE_UP, NULL);
    claimed.lower = distance_of_cost(fmin(bound, known->upper));
    if (known->solution) {
        claimed.moves = known->solution;
        claimed.upper = distance_of_cost(known->upper);
    }
    if (claimed.lower == claimed.upper)
        claimed.answer = (int32_t)hdx_answer_of_distance(claimed.upper);
    const int64_t work = (int64_t)HDX_MIN(self->expansions, HDX_PROVER_MOST_WORK) *
                         (effort == EFFORT_BRIEF ? BRIEF_PROVER_WORK : USUAL_PROVER_WORK);
    const hdx_prover_limits limits = {.work = work, .bytes = REFERENCE_BYTES};
    hdx_stop stop;
    json_t *line = hdx_prove(puzzle, &claimed, HDX_PROMISE_EXACT, limits, &stop, error);
    const bool ok = line && add_certificate(puzzle, line, known, error);
    json_decref(line);
    return ok;
}

static bool gather(void *data, const instance_data *puzzle, evidence *known,
                   validation_effort effort, hdx_error *error)
{
    searches *self = data;
    const uint64_t brief = HDX_MIN(self->expansions, BRIEF_EXPANSIONS);

    if (effort == EFFORT_BRIEF)
        return consult(self->astar, puzzle, brief, known, error);
    if (effort == EFFORT_USUAL)
        return consult(self->bfs, puzzle, brief, known, error) &&
               (known->effort >= EFFORT_BRIEF ||
                consult(self->astar, puzzle, brief, known, error)) &&
               consult(self->strongest, puzzle, self->expansions, known, error) &&
               certify(self, puzzle, known, effort, known->unconfirmed_lower, error) &&
               consult(self->astar, puzzle, self->expansions, known, error);
    return consult(self->bfs, puzzle, THOROUGH_FACTOR * self->expansions, known, error);
}

const reference_protocol snake_references = {start, free_searches, gather, certify};
