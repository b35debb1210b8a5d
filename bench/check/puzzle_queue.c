#include "bench/check/puzzle_queue.h"

#include <string.h>

#include "bench/check/explain_puzzle.h"
#include "bench/support/clock.h"
#include "bench/support/interrupt.h"
#include "solvers/catalog.h"
#include "support/array.h"
#include "support/error.h"

enum {
    FIRST_PORTION = 8,
    GROWTH = 4,
    MOST_WAITING = 4096,
    /* The built-in solvers are exact but not all quick: IDA* can take an age over a small puzzle.
     */
    BUILT_IN_EXPANSIONS = 50000,
};
#define BUILT_IN_SECONDS 0.05

static bool is_built_in(const solver_config *who)
{
    const size_t length = strcspn(who->text, ":");
    const hdx_solver_info *info;
    for (size_t i = 0; who->kind == SOLVER_IN_WORKER && (info = hdx_solver_at(NULL, i)); i++)
        if (strlen(info->name) == length && strncmp(info->name, who->text, length) == 0)
            return true;
    return false;
}

static hdx_range widened(hdx_range range, hdx_range chosen)
{
    return chosen.high
               ? (hdx_range){HDX_MIN(range.low, chosen.low), HDX_MAX(range.high, chosen.high)}
               : range;
}

/* A file's puzzles are given as they are, even with a stone on the exit. */
static puzzle_domain accepted_domain(const check_settings *settings, const solver_config *who,
                                     hdx_rule rule, bool single_case)
{
    const bool judged = solver_is_program(who) || settings->tests;
    puzzle_domain domain = judged ? domain_of_judge(rule, single_case) : domain_unlimited(rule);
    domain.sizes.rows = widened(domain.sizes.rows, settings->sizes.rows);
    domain.sizes.cols = widened(domain.sizes.cols, settings->sizes.cols);
    domain.sizes.length = widened(domain.sizes.length, settings->sizes.length);
    domain.clear_exit = false;
    return domain;
}

void queue_start(check_session *self)
{
    const check_settings *settings = &self->settings;
    for (size_t i = 0; i < settings->solvers->count; i++) {
        const solver_config *who = &settings->solvers->items[i];
        test_runner *judge = &self->subjects[i].test_runner;
        judge->exact = judge->is_program && settings->exact;
        judge->is_built_in = is_built_in(who);
        judge->batch = judge->is_program && settings->batch ? settings->batch : RUNNER_MAX_BATCH;
        if (judge->is_built_in && !judge->limits.expansions)
            judge->limits.expansions = BUILT_IN_EXPANSIONS;
        for (hdx_rule rule = HDX_RULE_STRICT; rule <= HDX_RULE_FOLLOW; rule++)
            judge->accepted[rule] = accepted_domain(settings, who, rule, false);
        self->subjects[i].portion = FIRST_PORTION;
    }
}

/* After a failure in testing a solver: whether the others can go on. */
static bool survives(check_session *self, size_t solver, const hdx_error *error)
{
    return self->subjects[solver].test_runner.cannot_start &&
           session_set_aside(self, solver, error);
}

static bool prepare_program(check_session *self, size_t solver, hdx_rule rule, hdx_error *error)
{
    test_runner *judge = &self->subjects[solver].test_runner;
    input_style *style = &self->subjects[solver].styles[rule];
    if (!detect_input_style(judge, rule, style, &self->subjects[solver].stumble, error))
        return survives(self, solver, error);
    if (*style == READS_UNCLEAR && !self->settings.batch) {
        HDX_FAIL(error,
                 "%s answers one case, but exits with an error when it is given two. If it reads a "
                 "single case, add --batch 1; if not, add --batch 1000",
                 judge->label);
        return session_set_aside(self, solver, error);
    }
    if (*style == READS_OTHER_FORMAT)
        judge->accepted[rule] = (puzzle_domain){0};
    if (*style == READS_ONE) {
        judge->batch = 1;
        judge->accepted[rule] =
            accepted_domain(&self->settings, &self->settings.solvers->items[solver], rule, true);
    }
    return true;
}

bool queue_prepare(check_session *self, hdx_rule rule, hdx_error *error)
{
    for (size_t i = 0; i < self->settings.solvers->count; i++)
        if (self->subjects[i].test_runner.is_program &&
            self->subjects[i].styles[rule] == READS_UNKNOWN && session_is_usable(self, i) &&
            !prepare_program(self, i, rule, error))
            return false;
    return true;
}

bool queue_begin_group(check_session *self, const char *name, group_kind kind, double seconds,
                       hdx_error *error)
{
    const bool brief = kind == GROUP_MADE && !self->settings.limits.expansions;
    for (size_t i = 0; i < self->settings.solvers->count; i++) {
        test_runner *judge = &self->subjects[i].test_runner;
        judge->brief_seconds = brief && judge->is_built_in ? BUILT_IN_SECONDS : 0;
    }
    self->queue.added = 0;
    self->queue.most_waiting = kind == GROUP_MADE ? FIRST_PORTION : RUNNER_MAX_BATCH;
    return session_begin_group(self, name, kind, seconds, error);
}

static bool count_distinct(check_session *self, const test_case *items, size_t count,
                           hdx_error *error)
{
    for (const test_case *item = items; item < items + count; item++)
        if (!session_count(
                self, hdx_puzzle_digest(item->puzzle, hdx_board_digest(item->puzzle->board)),
                evidence_is_settled(&item->known) ? item->known.proof : HDX_PROOF_NONE, error))
            return false;
    return true;
}

static bool keep(const check_session *self, failing_input **kept, const failing_input *input,
                 hdx_error *error)
{
    if (!self->settings.tests)
        return true;
    if (!(*kept = calloc(1, sizeof **kept)))
        return HDX_FAIL_MEMORY(error);
    (*kept)->found = input->found;
    return cases_add_copies(&(*kept)->cases, input->cases.items, input->cases.count, error);
}

static bool convict_on(check_session *self, check_verdict *verdict, failing_input *proof,
                       hdx_error *error)
{
    test_runner *judge = &self->subjects[verdict->solver].test_runner;
    const bool disputed = proof->found.disputed;
    verdict->by_relation = proof->found.by_relation;
    const bool has_file =
        self->kind != GROUP_MADE && strcmp(verdict->group, "-") != 0 && !proof->is_probe;
    const bool shrinks = self->kind < GROUP_SUITE_FILE && self->settings.shrink_seconds > 0 &&
                         !disputed && !proof->is_probe;
    const double start = now_seconds();
    verdict->failure = failure_name(&proof->found);
    bool ok = self->kind == GROUP_NEW_TEST;
    if (!ok && keep(self, &verdict->found, proof, error) &&
        (!shrinks || shrink(judge, proof, self->settings.shrink_seconds, error)) &&
        (disputed || measure_flakiness(judge, proof, shrinks, error))) {
        verdict->rate = proof->rate;
        ok = keep(self, &verdict->shrunk, proof, error) &&
             explain_puzzles(self, verdict, proof, shrinks || !has_file, error);
    }
    session_refund_time(self, start);
    cases_free(&proof->cases);
    return ok;
}

static bool convict(check_session *self, check_verdict *verdict, const test_case *items,
                    failure found, hdx_error *error)
{
    failing_input proof = {.found = found};
    proof.found.index -= found.first;
    if (cases_add_copies(&proof.cases, items + found.first, found.count, error))
        return convict_on(self, verdict, &proof, error);
    cases_free(&proof.cases);
    return false;
}

static bool examine_portion(check_session *self, check_verdict *verdict, test_case *items,
                            size_t count, hdx_error *error)
{
    test_runner *judge = &self->subjects[verdict->solver].test_runner;
    const double start = now_seconds();
    failure found;
    judge->undecided = 0;
    if (!examine_repeatedly(judge, items, count, &found, error))
        return false;
    if (interrupt_signal())
        return true;
    const size_t tried = found.kind == NO_FAILURE ? count : found.index + 1;
    verdict->seconds += now_seconds() - start;
    verdict->tried += tried;
    verdict->undecided += HDX_MIN(judge->undecided, tried);
    return count_distinct(self, items, tried, error) &&
           (found.kind == NO_FAILURE || convict(self, verdict, items, found, error));
}

/* A file goes to one process whole, so that a saved failure of several cases happens again. */
static bool examine_all(check_session *self, check_verdict *verdict, test_case *items, size_t count,
                        hdx_error *error)
{
    check_subject *subject = &self->subjects[verdict->solver];
    for (size_t at = 0; at < count && verdict->failure == NULL;) {
        if (verdict->tried > 0 && session_must_stop(self))
            break;
        const size_t portion =
            self->kind == GROUP_MADE ? HDX_MIN(subject->portion, count - at) : count;
        if (!examine_portion(self, verdict, items + at, portion, error))
            return false;
        if (interrupt_signal())
            break;
        at += portion;
        /* Processes get longer, for faults that take many cases, but not past the deadline. */
        const double left = self->deadline > 0 ? self->deadline - now_seconds() : verdict->seconds;
        const double seconds = HDX_MAX(0.2, HDX_MIN(verdict->seconds / 2, left));
        subject->portion =
            HDX_MIN(GROWTH * subject->portion, test_runner_portion(&subject->test_runner, seconds));
    }
    return true;
}

/* The solver sees borrowed copies of the cases in its range; what is learnt of them goes back. */
static bool examine_waiting(check_session *self, size_t solver, test_case *chosen, claim *claims,
                            hdx_error *error)
{
    check_verdict *verdict = session_verdict(self, solver);
    if (self->subjects[solver].stumble.cases.count > 0)
        return convict_on(self, verdict, &self->subjects[solver].stumble, error);
    const case_list *waiting = &self->queue.waiting;
    const puzzle_domain *domain =
        &self->subjects[solver].test_runner.accepted[waiting->items[0].puzzle->rule];
    size_t count = 0;
    for (size_t i = 0; i < waiting->count; i++)
        if (domain_holds(domain, waiting->items[i].puzzle))
            chosen[count++] = waiting->items[i];
    verdict->skipped += waiting->count - count;
    const bool ok = examine_all(self, verdict, chosen, count, error);
    for (size_t i = 0, next = 0; next < count; i++) {
        if (waiting->items[i].puzzle != chosen[next].puzzle)
            continue;
        claims[i * self->settings.solvers->count + solver] = chosen[next].said;
        waiting->items[i].known = chosen[next++].known;
    }
    return ok;
}

/* Holds all the solvers' claims on one case against each other, and against its stored answer. */
static bool validate_together(check_session *self, test_case *item, claim *claims, hdx_error *error)
{
    validation v = validation_new(problem_default(), item->puzzle, &item->known, claims,
                                  self->settings.solvers->count);
    hdx_error words;
    if (!validate(&self->validator, &v, error))
        return false;
    if (v.stored.standing == STANDING_REFUTED) {
        HDX_FAIL_AT(error, session_verdict(self, 0)->group, item->line,
                    "the stored answer is %s, but ", cost_text(v.problem, v.stored.answer).text);
        validation_add_refutation(&v, &v.stored, error);
        return false;
    }
    for (size_t i = 0; i < v.count; i++) {
        check_verdict *verdict = session_verdict(self, i);
        verdict
            ->unconfirmed[evidence_is_settled(&item->known) ? DOUBT_NO_MOVES : DOUBT_NO_SEARCH] +=
            claims[i].standing == STANDING_NOT_REFUTED;
        if (claims[i].standing < STANDING_DISPUTED || verdict->failure)
            continue;
        failure found = {.count = 1};
        validation_explain(&v, &claims[i], &words);
        failure_set_claim(&found, claims[i].standing == STANDING_DISPUTED, words.message);
        verdict->tried = item->position;
        if (!convict(self, verdict, item, found, error))
            return false;
    }
    return true;
}

bool queue_flush(check_session *self, hdx_error *error)
{
    if (self->queue.waiting.count == 0)
        return true;
    const size_t solvers = self->settings.solvers->count, count = self->queue.waiting.count;
    test_case *chosen = calloc(count, sizeof *chosen);
    claim *claims = calloc(count * solvers, sizeof *claims);
    bool ok = ((chosen && claims) || HDX_FAIL_MEMORY(error)) &&
              queue_prepare(self, self->queue.waiting.items[0].puzzle->rule, error);
    for (size_t i = 0; ok && i < count * solvers; i++)
        claims[i] = SILENT_CLAIM;
    for (size_t i = 0; ok && i < solvers; i++)
        ok = !session_is_standing(self, i) || examine_waiting(self, i, chosen, claims, error) ||
             survives(self, i, error);
    for (size_t i = 0; ok && i < count && !interrupt_signal(); i++)
        ok = validate_together(self, &self->queue.waiting.items[i], claims + i * solvers, error);
    free(chosen);
    free(claims);
    cases_clear(&self->queue.waiting);
    /* Turns grow, since some faults take many cases in one process. With many solvers a long turn
     * is no longer than all before it, so the last solver has had half when time is up. */
    const size_t longer = HDX_MIN(GROWTH * self->queue.most_waiting, MOST_WAITING);
    if (self->kind == GROUP_MADE && (self->queue.most_waiting * solvers * solvers < MOST_WAITING ||
                                     longer <= self->queue.added))
        self->queue.most_waiting = longer;
    return ok;
}

bool queue_add(void *session, hdx_puzzle *puzzle, hdx_error *error)
{
    check_session *self = session;
    const case_list *waiting = &self->queue.waiting;
    const bool new_rule = waiting->count > 0 && waiting->items[0].puzzle->rule != puzzle->rule;
    if (new_rule && !queue_flush(self, error)) {
        hdx_puzzle_free(puzzle);
        return false;
    }
    if (!cases_take(&self->queue.waiting, puzzle, error))
        return false;
    waiting->items[waiting->count - 1].position = ++self->queue.added;
    waiting->items[waiting->count - 1].line = self->queue.line;
    if (waiting->count >= self->queue.most_waiting && !queue_flush(self, error))
        return false;
    error->kind = HDX_ERROR_NONE;
    return session_has_survivor(self) && !session_must_stop(self);
}
