#include "bench/validate/trials.h"

#include <inttypes.h>

#include "bench/records/results.h"
#include "bench/validate/conduct.h"
#include "support/array.h"
#include "support/error.h"

claim claim_of_trial(const solver_record *solver, const trial *t)
{
    claim made = {solver->name, solver->promise, solver->built_in, t->answer,
                  t->lower,     t->upper,        STANDING_SILENT};
    if (t->outcome == RUN_WRONG) {
        made.answer = NO_ANSWER;
        made.lower = NO_BOUND;
    }
    return made;
}

/* An inexact solver's answers may vary between rounds. The worst bounds the optimum from below,
 * and the best from above, which `upper` says only where a solution was checked. */
static claim claim_of_rounds(const experiment *e, size_t instance, size_t solver)
{
    const trial *t = experiment_trial(e, instance, solver);
    claim made = claim_of_trial(&e->solvers[solver], t);
    if (made.promise > HDX_PROMISE_EXACT && !isnan(made.answer) &&
        t->best_answer < claim_high(&made) &&
        !claim_is_beaten(e->problem, &made, &e->evidence[instance])) {
        made.lower = claim_low(e->problem, &made);
        made.answer = t->best_answer;
    }
    return made;
}

uint32_t seed_of_claim(const experiment *e, size_t instance, size_t solver, const claim *c)
{
    uint32_t seed = 0;
    for (uint32_t link = experiment_last_run(e, instance, solver); link != 0;) {
        const run_record run = experiment_run(e, link - 1);
        const claim own = claim_of_run(c->name, c->promise, c->built_in, &run.result);
        if (claim_is_beaten(e->problem, &own, &e->evidence[instance]))
            return run.seed;
        if (seed == 0 || own.answer == c->answer)
            seed = run.seed;
        link = run.previous;
    }
    return seed;
}

validation validation_of(const experiment *e, size_t index, claim *claims)
{
    for (size_t i = 0; i < e->solver_count; i++)
        claims[i] = claim_of_rounds(e, index, i);
    return (validation){e->problem,          NULL,   experiment_facts(e, index).expected,
                        &e->evidence[index], claims, e->solver_count,
                        SILENT_CLAIM};
}

bool run_shows_fault(const experiment *e, size_t instance, size_t solver, uint32_t round,
                     const run_result *made, fault_record *fault, hdx_error *words)
{
    const trial *earlier = experiment_trial(e, instance, solver);
    const claim before = claim_of_trial(&e->solvers[solver], earlier);
    const run_outcome outcome = run_outcome_of(made->stop);
    *fault = (fault_record){.instance = (uint32_t)instance,
                            .solver = (uint32_t)solver,
                            .kind = outcome == RUN_CRASH ? FAULT_CRASH : FAULT_WRONG,
                            .reason = result_reason(made)};
    if (!run_finished(outcome) || !trial_finished(earlier) ||
        !claim_contradicts(e->problem, &before, made))
        return stop_convicts(made->stop, before.promise, false);
    HDX_FAIL(words, "answered %s at first, but %s in round %" PRIu32,
             cost_text(e->problem, earlier->answer).text,
             answer_is_digest(made->answer) ? "another" : cost_text(e->problem, made->answer).text,
             round + 1);
    fault->reason = words->message;
    return true;
}

static bool has_dispute(const experiment *e, size_t instance, size_t solver)
{
    return experiment_trial(e, instance, solver)->faults >> FAULT_DISPUTE & 1;
}

static bool any_has_dispute(const experiment *e, size_t instance)
{
    bool any = false;
    for (size_t solver = 0; solver < e->solver_count; solver++)
        any |= has_dispute(e, instance, solver);
    return any;
}

bool validation_finds_fault(const experiment *e, size_t instance, const validation *v,
                            size_t solver, fault_record *fault, hdx_error *words)
{
    const claim *c = &v->claims[solver];
    *fault =
        (fault_record){(uint32_t)instance, (uint32_t)solver, FAULT_DISPUTE, words->message, NULL};
    if (c->standing == STANDING_REFUTED)
        fault->kind = FAULT_WRONG;
    else if (c->standing != STANDING_DISPUTED && c->standing != STANDING_SILENT &&
             v->stored.standing == STANDING_REFUTED && !any_has_dispute(e, instance))
        c = &v->stored;
    else if (c->standing != STANDING_DISPUTED || has_dispute(e, instance, solver))
        return false;
    validation_explain(v, c, words);
    return true;
}

static bool validate_instance(experiment *e, size_t instance, hdx_error *error)
{
    claim claims[EXPERIMENT_MAX_SOLVERS];
    instance_buffer buffer;
    validation v = validation_of(e, instance, claims);
    hdx_error words;
    instance_name_buffer name;
    if (v.known->solution &&
        e->problem->type->check_solution(experiment_instance(e, instance, &buffer),
                                         v.known->solution, &words) == NO_SOLUTION)
        return HDX_FAIL(error, "the results' solution of %s %s is damaged: %s",
                        e->problem->type->noun, experiment_instance_name(e, instance, &name),
                        words.message);
    validate_as_known(&v);
    fault_record fault;
    for (size_t solver = 0; solver < e->solver_count; solver++)
        if (validation_finds_fault(e, instance, &v, solver, &fault, &words) &&
            !experiment_add_fault(e, &fault, error))
            return false;
    return true;
}

bool validate_experiment(experiment *e, hdx_error *error)
{
    for (size_t instance = 0; !e->problem->imported && instance < e->instance_count; instance++)
        if (!validate_instance(e, instance, error))
            return false;
    return true;
}

bool results_load_validated(experiment *e, const char *path, hdx_error *error)
{
    if (!results_load(e, path, error))
        return false;
    if (validate_experiment(e, error))
        return true;
    experiment_free(e);
    return false;
}

answers_standing standing_of_answers(const experiment *e, size_t instance)
{
    if (e->problem->imported)
        return ANSWERS_UNCHECKED;
    claim claims[EXPERIMENT_MAX_SOLVERS];
    validation v = validation_of(e, instance, claims);
    validate_as_known(&v);
    claim_standing worst = STANDING_SILENT;
    bool checker_failed = false;
    for (size_t i = 0; i < v.count; i++) {
        worst = HDX_MAX(worst, claims[i].standing);
        checker_failed = checker_failed || experiment_trial(e, instance, i)->checker_failed;
    }
    /* The fault may be a refuted stored answer's, beside which the solvers' stand. */
    if (worst >= STANDING_DISPUTED ||
        (any_has_dispute(e, instance) && v.stored.standing != STANDING_REFUTED))
        return ANSWERS_DISPUTED;
    if (checker_failed)
        return ANSWERS_CHECKER_FAILED;
    if (worst == STANDING_NOT_REFUTED)
        return e->problem->type->references && !e->finished && v.known->effort == EFFORT_NONE
                   ? ANSWERS_UNCHECKED
                   : ANSWERS_NOT_REFUTED;
    return worst == STANDING_CONFIRMED ? ANSWERS_CONFIRMED : ANSWERS_NONE;
}
