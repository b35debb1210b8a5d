#include "bench/records/experiment.h"

#include <endian.h>
#include <inttypes.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "bench/support/escape.h"
#include "support/array.h"
#include "support/error.h"

/* The store keeps a seed plus 1, or this for the one that follows from the run's place. */
enum {
    USUAL_SEED = 0,
};

bool experiment_set_problem(experiment *e, const problem *p, hdx_error *error)
{
    e->problem = problem_retain(p);
    e->store = calloc(1, p->type->format->store_size);
    return e->store || HDX_FAIL_MEMORY(error);
}

bool experiment_add_session(experiment *e, const provenance *session, hdx_error *error)
{
    if (!HDX_RESERVE(e->sessions, e->session_capacity, e->session_count + 1, error) ||
        !provenance_copy(&e->sessions[e->session_count], session, error))
        return false;
    e->session_count++;
    return true;
}

static void recognise(const problem *p, solver_record *solver)
{
    hdx_error unknown;
    solver_traits traits = {.proof = HDX_PROOF_NONE};
    if (!solver->external && p->type->worker)
        (void)p->type->worker->describe(NULL, solver->spec, &traits, &unknown);
    solver->built_in = traits.built_in;
    solver->proof = traits.proof;
    solver->promise = fmax(solver->promise, HDX_PROMISE_EXACT);
}

bool experiment_add_solver(experiment *e, const solver_record *solver, hdx_error *error)
{
    if (e->solver_count == EXPERIMENT_MAX_SOLVERS)
        return HDX_FAIL(error, "there are more than %d solvers", EXPERIMENT_MAX_SOLVERS);
    if (!HDX_RESERVE(e->solvers, e->solver_capacity, e->solver_count + 1, error))
        return false;
    if (solver->extension > EXPERIMENT_MAX_SOLVERS)
        return HDX_FAIL(error, "there are more than %d extensions", EXPERIMENT_MAX_SOLVERS);
    for (size_t capacity = e->extension_count; e->extension_count < solver->extension;) {
        if (!HDX_RESERVE(e->extensions, capacity, solver->extension, error))
            return false;
        e->extensions[e->extension_count++] = NO_CONTROL_RECORD;
    }
    solver_record *added = &e->solvers[e->solver_count++];
    *added = *solver;
    recognise(e->problem, added);
    added->name = escaped_copy(escape_utf8, solver->name);
    added->spec = escaped_copy(escape_utf8, solver->spec);
    added->parameters = solver->parameters ? escaped_copy(escape_utf8, solver->parameters) : NULL;
    if (!added->name || !added->spec || (solver->parameters && !added->parameters))
        return HDX_FAIL_MEMORY(error);
    for (const solver_record *other = e->solvers; other < added; other++)
        if (strcmp(other->name, added->name) == 0)
            return HDX_FAIL(error, "two solvers are named '%s'; give one a label", added->name);
    return true;
}

bool experiment_note_stored(experiment *e, hdx_error *error)
{
    const size_t count = e->problem->type->format->count(e->store);
    if (!HDX_RESERVE(e->evidence, e->evidence_capacity, count, error) ||
        !HDX_RESERVE(e->trials.slots, e->trials.capacity, count * e->solver_count, error))
        return false;
    for (; e->instance_count < count; e->instance_count++) {
        for (size_t solver = 0; solver < e->solver_count; solver++) {
            /* Constants, so that their padding is alike too. */
            static const trial none[2][2] = {
                {{NO_TRIAL_FIELDS}, {NO_TRIAL_FIELDS, .randomised = true}},
                {{NO_TRIAL_FIELDS, .imported = true},
                 {NO_TRIAL_FIELDS, .imported = true, .randomised = true}}};
            const size_t slot = e->instance_count * e->solver_count + solver;
            e->trials.slots[slot].last_run = 0;
            if (!trial_store_set(&e->trials, slot,
                                 &none[e->problem->imported][e->solvers[solver].randomised], error))
                return false;
        }
        e->evidence[e->instance_count] = NO_EVIDENCE;
    }
    return true;
}

bool experiment_add_instance(experiment *e, const instance_data *instance, hdx_error *error)
{
    return e->problem->type->format->add(e->store, instance, error) &&
           experiment_note_stored(e, error);
}

size_t experiment_find_attribute(const experiment *e, const char *name)
{
    for (size_t which = 0; experiment_attribute(e, which).name; which++)
        if (strcmp(experiment_attribute(e, which).name, name) == 0)
            return which;
    return NO_ATTRIBUTE;
}

attribute_value experiment_value(const experiment *e, size_t instance, size_t which)
{
    return which == NO_ATTRIBUTE
               ? (attribute_value){NULL, NAN}
               : e->problem->type->format->attribute_of(e->store, instance, which);
}

const char *experiment_origin(const experiment *e, size_t instance, instance_buffer *buffer)
{
    const instance_format *format = e->problem->type->format;
    return format->origin ? format->origin(e->store, instance, buffer) : NULL;
}

/* The expected answer is included because the answers are held against it. */
static hdx_digest extend_set_digest(hdx_digest set, hdx_digest next, uint64_t expected)
{
    const uint64_t words[] = {htole64(set.high), htole64(set.low), htole64(next.high),
                              htole64(next.low), htole64(expected)};
    const XXH128_hash_t hash = XXH3_128bits(words, sizeof words);
    return (hdx_digest){hash.high64, hash.low64};
}

bool experiment_offer_instance(experiment *e, const instance_data *instance, hdx_error *error)
{
    if (e->set_size == UINT32_MAX)
        return HDX_FAIL(error, "there are more than %" PRIu32 " %ss", UINT32_MAX,
                        e->problem->type->noun);
    const instance_format *format = e->problem->type->format;
    e->set_digest = extend_set_digest(e->set_digest, format->digest(e->store, instance),
                                      format->answer_digest(instance));
    return e->set_size++ % e->shard.count != e->shard.index - 1 ||
           experiment_add_instance(e, instance, error);
}

static bool copy_trial(trial *copy, const experiment *e, uint32_t instance, uint32_t solver,
                       hdx_error *error)
{
    if (instance >= e->instance_count || solver >= e->solver_count)
        return HDX_FAIL(error, "there is no %s %" PRIu32,
                        instance < e->instance_count ? "solver" : e->problem->type->noun,
                        instance < e->instance_count ? solver : instance);
    memcpy(copy, experiment_trial(e, instance, solver), sizeof *copy);
    return true;
}

static const trial *trial_at(const experiment *e, size_t slot)
{
    return trial_state(&e->trials, e->trials.slots[slot].state);
}

static bool check_run(const experiment *e, const run_record *run, const trial *t, hdx_error *error)
{
    if (run->round >= e->settings.rounds)
        return HDX_FAIL(error, "there is no round %" PRIu32, run->round);
    if (run->round != t->rounds)
        return HDX_FAIL(error, "round %" PRIu32 " of solver %" PRIu32 " on %s %" PRIu32 " %s",
                        HDX_MIN(run->round, t->rounds), run->solver, e->problem->type->noun,
                        run->instance, run->round < t->rounds ? "is recorded twice" : "is missing");
    const run_result *made = &run->result;
    const bool needs_answer = e->problem->has_answers && !made->checker_failed;
    if ((made->stop == HDX_STOP_SOLVED && needs_answer && !isfinite(made->answer)) ||
        (made->stop == HDX_STOP_UNSOLVABLE && needs_answer && made->answer != NO_SOLUTION))
        return HDX_FAIL(error, "the answer does not fit the outcome '%s'",
                        run_outcome_name(run_outcome_of(made->stop)));
    return true;
}

static void trial_worsen(trial *t, run_outcome outcome)
{
    if (outcome > (run_outcome)t->outcome)
        t->outcome = outcome & 7U;
}

void trial_add(trial *t, const run_result *made)
{
    const run_outcome outcome = run_outcome_of(made->stop);
    const bool limited = !run_finished(outcome) && outcome < (t->imported ? RUN_WRONG : RUN_CRASH);
    if (t->randomised && trial_goes_on(t) && !trial_finished(t) && run_finished(outcome))
        t->outcome = outcome & 7U;
    else if (!(t->randomised && trial_finished(t) && limited))
        trial_worsen(t, outcome);
    t->rounds++;
    t->limited |= limited;
    t->best_answer = fmin(t->best_answer, made->answer);
    t->checker_failed |= made->checker_failed;
    t->lower = HDX_MAX(t->lower, made->lower);
    t->upper = HDX_MIN(t->upper, made->upper);
    /* A trial is remembered by its wrong answer, or where it is inexact by its worst. */
    if (!isnan(made->answer) && (isnan(t->answer) || outcome == RUN_WRONG ||
                                 (t->outcome != RUN_WRONG && made->answer > t->answer)))
        t->answer = made->answer;
}

bool experiment_checker_failed(const experiment *e)
{
    for (size_t i = 0; e->problem->description && i < e->instance_count * e->solver_count; i++)
        if (trial_at(e, i)->checker_failed)
            return true;
    return false;
}

run_record experiment_run(const experiment *e, size_t index)
{
    run_record run = run_store_at(&e->run_store, index);
    run.seed =
        run.seed == USUAL_SEED ? experiment_run_seed(e, run.instance, run.round) : run.seed - 1;
    return run;
}

bool experiment_add_run(experiment *e, const run_record *run, hdx_error *error)
{
    trial t = NO_TRIAL;
    if (!copy_trial(&t, e, run->instance, run->solver, error) || !check_run(e, run, &t, error))
        return false;
    const size_t slot = run->instance * e->solver_count + run->solver;
    trial_add(&t, &run->result);
    run_record kept = *run;
    kept.previous = e->trials.slots[slot].last_run;
    kept.seed =
        run->seed == experiment_run_seed(e, run->instance, run->round) ? USUAL_SEED : run->seed + 1;
    if (!evidence_add(&e->evidence[run->instance], &run->result, e->solvers[run->solver].proof,
                      error) ||
        !run_store_add(&e->run_store, &kept, error))
        return false;
    e->trials.slots[slot].last_run = (uint32_t)++e->run_count;
    e->finished = false;
    return trial_store_set(&e->trials, slot, &t, error);
}

bool experiment_add_fault(experiment *e, const fault_record *fault, hdx_error *error)
{
    trial t = NO_TRIAL;
    if (!copy_trial(&t, e, fault->instance, fault->solver, error))
        return false;
    if (t.faults >> fault->kind & 1)
        return true;
    if (!HDX_RESERVE(e->faults, e->fault_capacity, e->fault_count + 1, error))
        return false;
    fault_record *added = &e->faults[e->fault_count++];
    *added = *fault;
    added->reason = escaped_copy(escape_utf8, fault->reason);
    added->command = fault->command ? escaped_copy(escape_utf8, fault->command) : NULL;
    t.faults = (t.faults | 1U << fault->kind) & 7U;
    if (fault->kind != FAULT_DISPUTE)
        trial_worsen(&t, fault->kind == FAULT_WRONG ? RUN_WRONG : RUN_CRASH);
    return ((added->reason && (added->command || !fault->command)) || HDX_FAIL_MEMORY(error)) &&
           trial_store_set(&e->trials, fault->instance * e->solver_count + fault->solver, &t,
                           error);
}

void experiment_drop_solutions(experiment *e)
{
    for (size_t i = 0; i < e->instance_count; i++) {
        free(e->evidence[i].solution);
        e->evidence[i].solution = NULL;
    }
    (void)malloc_trim(0);
}

void experiment_share_instances(experiment *e, const experiment *other)
{
    const instance_format *format = e->problem->type->format;
    if (format == other->problem->type->format && format->share)
        format->share(e->store, other->store);
}

void experiment_free(experiment *e)
{
    for (size_t i = 0; i < e->session_count; i++)
        provenance_free(&e->sessions[i]);
    for (size_t i = 0; i < e->solver_count; i++) {
        free((void *)e->solvers[i].name);
        free((void *)e->solvers[i].spec);
        free((void *)e->solvers[i].parameters);
    }
    for (size_t i = 0; i < e->fault_count; i++) {
        free((void *)e->faults[i].reason);
        free((void *)e->faults[i].command);
    }
    for (size_t i = 0; i < e->instance_count; i++)
        evidence_free(&e->evidence[i]);
    free(e->evidence);
    free(e->positions);
    free(e->sessions);
    free(e->extensions);
    free(e->solvers);
    if (e->store)
        e->problem->type->format->clear(e->store);
    free(e->store);
    problem_release(e->problem);
    run_store_free(&e->run_store);
    free(e->faults);
    trial_store_free(&e->trials);
    *e = (experiment){0};
}

bool experiment_needs_run(const experiment *e, size_t instance, size_t solver, uint32_t round)
{
    const trial *t = experiment_trial(e, instance, solver);
    return round >= t->rounds && trial_goes_on(t);
}

uint64_t experiment_missing_runs(const experiment *e)
{
    uint64_t missing = 0;
    for (size_t i = 0; i < e->instance_count * e->solver_count; i++)
        if (trial_goes_on(trial_at(e, i)))
            missing += e->settings.rounds - trial_at(e, i)->rounds;
    return missing;
}

run_outcome experiment_run_outcome(const experiment *e, const run_record *run)
{
    const trial *t = experiment_trial(e, run->instance, run->solver);
    return t->outcome == RUN_WRONG ? RUN_WRONG : run_outcome_of(run->result.stop);
}

static const char *solver_name_at(const void *list, size_t index)
{
    const experiment *e = list;
    return index < e->solver_count ? e->solvers[index].name : NULL;
}

hdx_names experiment_solver_names(const experiment *e)
{
    return (hdx_names){"solver", "solvers", solver_name_at, e};
}

uint64_t experiment_share(const experiment *e)
{
    return e->set_size / e->shard.count + (e->set_size % e->shard.count >= e->shard.index);
}

const char *experiment_instance_name(const experiment *e, size_t instance,
                                     instance_name_buffer *buffer)
{
    const char *id = e->problem->type->format->id(e->store, instance, buffer);
    if (id)
        return id;
    (void)snprintf(buffer->text, sizeof buffer->text, "#%" PRIu64,
                   experiment_position(e, instance) + 1);
    return buffer->text;
}
