#include "bench/validate/validator.h"

#include "support/array.h"

/* Covers the rounding of a factor such as 1.1. */
#define PROMISE_SLACK 1e-12

claim claim_of_run(const char *name, double promise, bool built_in, const run_result *run)
{
    return (claim){name, promise, built_in, run->answer, run->lower, run->upper, STANDING_SILENT};
}

claim claim_of_reference(const evidence *known)
{
    claim word = SILENT_CLAIM;
    word.name = "auto";
    word.lower = known->unconfirmed_lower <= known->upper ? known->unconfirmed_lower : NO_BOUND;
    return word;
}

validation validation_new(const problem *p, const instance_data *instance, evidence *known,
                          claim *claims, size_t count)
{
    return (validation){p,     instance,    p->type->format->expected(instance), known, claims,
                        count, SILENT_CLAIM};
}

/* The least that the optimum can be, if a solution of this cost keeps the promise. */
static double least_optimum(const problem *p, double cost, double promise)
{
    if (promise == HDX_PROMISE_EXACT || cost == NO_SOLUTION)
        return cost;
    if (promise == HDX_PROMISE_LEGAL)
        return NO_BOUND;
    const double least =
        cost > 0 ? cost / promise * (1 - PROMISE_SLACK) : cost * promise * (1 + PROMISE_SLACK);
    return p->counts_moves ? ceil(least) : least;
}

double claim_low(const problem *p, const claim *c)
{
    return isnan(c->answer) ? c->lower : HDX_MAX(c->lower, least_optimum(p, c->answer, c->promise));
}

double claim_high(const claim *c)
{
    return c->answer < c->upper ? c->answer : c->upper;
}

static bool is_checked(const claim *c)
{
    return c->upper != NO_SOLUTION;
}

/* Where no answer is better than another, a solution refutes only "there is none". */
bool claim_is_beaten(const problem *p, const claim *c, const evidence *known)
{
    if (p->goal == GOAL_EQUAL)
        return c->answer == NO_SOLUTION && known->upper != NO_SOLUTION;
    return cost_exceeds(p, claim_low(p, c), known->upper);
}

/* There, several answers may pass the check. */
bool claims_conflict(const problem *p, const claim *a, const claim *b)
{
    if (p->goal == GOAL_EQUAL)
        return !is_checked(a) && !is_checked(b) && costs_differ(p, a->answer, b->answer);
    return cost_exceeds(p, claim_low(p, a), claim_high(b)) ||
           cost_exceeds(p, claim_low(p, b), claim_high(a));
}

bool claim_is_impossible(const validation *v, const claim *c, hdx_error *why)
{
    const problem_type *type = v->problem->type;
    return v->instance && type->may_be_cost && isfinite(c->answer) &&
           !type->may_be_cost(v->instance, c->answer, why);
}

bool claim_is_outside(const problem *p, const claim *c, const evidence *known)
{
    return claim_is_beaten(p, c, known) || cost_exceeds(p, known->lower, claim_high(c));
}

static bool is_refuted(const validation *v, const claim *c)
{
    hdx_error why;
    return claim_is_outside(v->problem, c, v->known) || claim_is_impossible(v, c, &why);
}

/* Without a solution of its own, only the best cost is known to have one. */
static bool is_confirmed(const problem *p, const claim *c, const evidence *known)
{
    const bool has_solution = is_checked(c) || !costs_differ(p, claim_high(c), known->upper);
    if (p->goal == GOAL_EQUAL)
        return has_solution && known->upper != NO_SOLUTION;
    const double proven = p->counts_moves ? HDX_MAX(known->lower, 0) : known->lower;
    return has_solution && !cost_exceeds(p, claim_low(p, c), proven);
}

/* The claims, and then the stored answer. */
static claim *claim_at(validation *v, size_t index)
{
    return index < v->count ? &v->claims[index] : &v->stored;
}

/* A claim conflicts with any other only if it does with the highest or the lowest. */
typedef struct {
    claim highest, lowest;
} extremes;

static extremes find_extremes(validation *v)
{
    const problem *p = v->problem;
    extremes found = {claim_of_reference(v->known), SILENT_CLAIM};
    for (size_t i = 0; i <= v->count; i++) {
        claim *c = claim_at(v, i);
        c->standing = is_refuted(v, c) ? STANDING_REFUTED : STANDING_SILENT;
        if (c->standing == STANDING_REFUTED || (p->goal == GOAL_EQUAL && is_checked(c)))
            continue;
        if (claim_low(p, c) > claim_low(p, &found.highest))
            found.highest = *c;
        if (claim_high(c) < claim_high(&found.lowest))
            found.lowest = *c;
    }
    return found;
}

void validate_as_known(validation *v)
{
    const problem *p = v->problem;
    v->stored = SILENT_CLAIM;
    v->stored.name = p->counts_moves ? "the puzzle's expected answer" : "the expected answer";
    v->stored.answer = v->expected;
    const extremes ends = find_extremes(v);
    for (size_t i = 0; i <= v->count; i++) {
        claim *c = claim_at(v, i);
        if (c->standing == STANDING_REFUTED)
            continue;
        if (claims_conflict(p, c, &ends.highest) || claims_conflict(p, c, &ends.lowest))
            c->standing = STANDING_DISPUTED;
        else if (!isnan(c->answer))
            c->standing = is_confirmed(p, c, v->known) ? STANDING_CONFIRMED : STANDING_NOT_REFUTED;
    }
}

void validation_trust(validation *v, size_t trusted)
{
    const claim *word = &v->claims[trusted];
    if (word->standing == STANDING_REFUTED || isnan(word->answer))
        return;
    for (claim *c = v->claims; c < v->claims + v->count; c++)
        if (c != word && c->standing == STANDING_DISPUTED && claims_conflict(v->problem, c, word))
            c->standing = STANDING_REFUTED;
    for (claim *c = v->claims; c < v->claims + v->count; c++) {
        bool has_rival = false;
        for (const claim *other = v->claims; other < v->claims + v->count; other++)
            has_rival |=
                other->standing != STANDING_REFUTED && claims_conflict(v->problem, c, other);
        if (c->standing == STANDING_DISPUTED && !has_rival)
            c->standing = isnan(c->answer) ? STANDING_SILENT : STANDING_NOT_REFUTED;
    }
}

bool validator_start(validator *self, const problem *p, uint64_t expansions, hdx_error *error)
{
    *self = (validator){p->type->references, NULL};
    return !self->references || (self->searches = self->references->start(expansions, error));
}

void validator_free(validator *self)
{
    if (self->searches)
        self->references->free(self->searches);
}

bool validator_gather(validator *self, const instance_data *instance, evidence *known,
                      validation_effort effort, hdx_error *error)
{
    if (effort <= known->effort || !self->references)
        return true;
    const bool ok = self->references->gather(self->searches, instance, known, effort, error);
    known->effort = (uint8_t)effort;
    known->unsaved = true;
    return ok;
}

static validation_effort effort_for(const validation *v, const claim *c)
{
    const evidence *known = v->known;
    switch (c->standing) {
    case STANDING_SILENT:
        return EFFORT_NONE;
    case STANDING_DISPUTED:
        return EFFORT_THOROUGH;
    case STANDING_REFUTED:
        return claim_is_beaten(v->problem, c, known) || known->proof >= HDX_PROOF_BFS
                   ? EFFORT_NONE
                   : EFFORT_THOROUGH;
    default:
        if (evidence_is_settled(known) || c == &v->stored)
            return EFFORT_NONE;
        /* An inexact answer is scored against the optimum. */
        return c->built_in && c->promise == HDX_PROMISE_EXACT ? EFFORT_BRIEF : EFFORT_USUAL;
    }
}

/* Whether a claim needs nothing but a proof that the best known is the best there is. */
static bool lacks_only_a_proof(const validation *v)
{
    for (size_t i = 0; i < v->count; i++)
        if (claim_low(v->problem, &v->claims[i]) == v->known->upper)
            return true;
    return false;
}

bool validate(validator *self, validation *v, hdx_error *error)
{
    for (;;) {
        validate_as_known(v);
        validation_effort wanted = EFFORT_NONE;
        for (size_t i = 0; i <= v->count; i++)
            wanted = HDX_MAX(wanted, effort_for(v, claim_at(v, i)));
        if (wanted <= v->known->effort || !self->references)
            return true;
        if (!validator_gather(self, v->instance, v->known, v->known->effort + 1, error))
            return false;
        if (v->known->effort == EFFORT_BRIEF && lacks_only_a_proof(v) &&
            !self->references->certify(self->searches, v->instance, v->known, EFFORT_BRIEF,
                                       v->known->upper, error))
            return false;
    }
}
