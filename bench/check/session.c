#include "bench/check/session.h"

#include <string.h>

#include "bench/check/explain.h"
#include "bench/run/clock.h"
#include "bench/run/interrupt.h"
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

static bool is_built_in(const contestant *who)
{
    const size_t length = strcspn(who->text, ":");
    const hdx_solver_info *info;
    for (size_t i = 0; who->kind == CONTESTANT_SOLVER && (info = hdx_solver_at(NULL, i)); i++)
        if (strlen(info->name) == length && strncmp(info->name, who->text, length) == 0)
            return true;
    return false;
}

static gen_range widened(gen_range range, gen_range chosen)
{
    return chosen.high
               ? (gen_range){HDX_MIN(range.low, chosen.low), HDX_MAX(range.high, chosen.high)}
               : range;
}

static puzzle_range accepted_range(const contestant *who, hdx_rule rule, bool single_case,
                                   const puzzle_sizes *chosen)
{
    puzzle_range range =
        contestant_is_program(who) ? range_of_judge(rule, single_case) : range_unlimited(rule);
    range.sizes.rows = widened(range.sizes.rows, chosen->rows);
    range.sizes.cols = widened(range.sizes.cols, chosen->cols);
    range.sizes.length = widened(range.sizes.length, chosen->length);
    return range;
}

bool session_start(check_session *self, const check_settings *settings, hdx_error *error)
{
    *self = (check_session){.settings = *settings};
    self->runner = runner_start(settings->lineup, RUNNER_ANY_CPU, error);
    if (!self->runner || !oracle_start(&self->oracle, settings->reference_expansions, error))
        return false;
    self->subjects = calloc(settings->lineup->count, sizeof *self->subjects);
    if (!self->subjects)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < settings->lineup->count; i++) {
        const contestant *who = &settings->lineup->items[i];
        const bool program = contestant_is_program(who);
        examiner judge = {.runner = self->runner,
                          .oracle = &self->oracle,
                          .contestant = i,
                          .label = who->label,
                          .is_program = program,
                          .is_built_in = is_built_in(who),
                          .limits = settings->limits,
                          .batch = program && settings->batch ? settings->batch : RUNNER_MAX_BATCH};
        if (judge.is_built_in && !judge.limits.expansions)
            judge.limits.expansions = BUILT_IN_EXPANSIONS;
        self->subjects[i] = (check_subject){judge, .portion = FIRST_PORTION};
        for (hdx_rule rule = HDX_RULE_STRICT; rule <= HDX_RULE_FOLLOW; rule++)
            self->subjects[i].examiner.accepted[rule] =
                accepted_range(who, rule, false, &settings->sizes);
    }
    return true;
}

bool session_prepare(check_session *self, hdx_rule rule, hdx_error *error)
{
    for (size_t i = 0; i < self->settings.lineup->count; i++) {
        check_subject *subject = &self->subjects[i];
        examiner *judge = &subject->examiner;
        reading_habit *habit = &subject->habits[rule];
        if (!judge->is_program || *habit != READS_UNKNOWN)
            continue;
        if (!probe_program(judge, rule, habit, error))
            return false;
        if (*habit == READS_UNCLEAR && !self->settings.batch)
            return HDX_FAIL(error,
                            "%s answers one case, but exits with an error when it is given two. If "
                            "it reads a single case, add --batch 1; if not, add --batch 1000",
                            judge->label);
        if (*habit == READS_OTHER_FORMAT)
            judge->accepted[rule] = (puzzle_range){0};
        if (*habit == READS_ONE) {
            judge->batch = 1;
            judge->accepted[rule] =
                accepted_range(&self->settings.lineup->items[i], rule, true, &self->settings.sizes);
        }
    }
    return true;
}

bool session_begin_group(check_session *self, const char *name, group_kind kind, double seconds,
                         hdx_error *error)
{
    const size_t solvers = self->settings.lineup->count;
    if (!HDX_RESERVE(self->verdicts, self->verdict_capacity, self->verdict_count + solvers, error))
        return false;
    const bool brief = kind == GROUP_MADE && !self->settings.limits.expansions;
    for (size_t i = 0; i < solvers; i++) {
        examiner *judge = &self->subjects[i].examiner;
        judge->brief_seconds = brief && judge->is_built_in ? BUILT_IN_SECONDS : 0;
        self->verdicts[self->verdict_count] = (check_verdict){.solver = i, .group = strdup(name)};
        if (!self->verdicts[self->verdict_count++].group)
            return HDX_FAIL_MEMORY(error);
    }
    self->kind = kind;
    self->deadline = seconds > 0 ? now_seconds() + seconds : 0;
    self->out_of_time = false;
    self->most_waiting = kind == GROUP_MADE ? FIRST_PORTION : RUNNER_MAX_BATCH;
    return true;
}

static check_verdict *present_verdict(const check_session *self, size_t solver)
{
    return &self->verdicts[self->verdict_count - self->settings.lineup->count + solver];
}

static bool must_stop(check_session *self)
{
    self->out_of_time = self->deadline > 0 && now_seconds() > self->deadline;
    return self->out_of_time || interrupt_signal();
}

static bool count_distinct(check_session *self, const test_case *items, size_t count,
                           hdx_error *error)
{
    for (size_t i = 0; i < count; i++) {
        const hdx_puzzle *puzzle = items[i].puzzle;
        const hdx_digest digest = hdx_puzzle_digest(puzzle, hdx_board_digest(puzzle->board));
        if (digest_set_contains(&self->seen, digest))
            continue;
        if (!digest_set_add(&self->seen, digest, error))
            return false;
        self->distinct[items[i].known.source]++;
    }
    return true;
}

static bool convict(check_session *self, check_verdict *verdict, const test_case *items,
                    failure found, hdx_error *error)
{
    evidence proof = {.found = found, .repeats = true};
    proof.found.index -= found.first;
    const bool has_file = self->kind != GROUP_MADE && strcmp(verdict->group, "-") != 0;
    const bool shrinks = self->kind != GROUP_SUITE_FILE && self->settings.shrink_seconds > 0;
    const double start = now_seconds();
    verdict->failure = found.kind;
    const bool ok = cases_add_copies(&proof.cases, items + found.first, found.count, error) &&
                    (!shrinks || shrink(&self->subjects[verdict->solver].examiner, &proof,
                                        self->settings.shrink_seconds, error)) &&
                    explain_failure(self, verdict, &proof, shrinks || !has_file, error);
    /* The other solvers get their full time. */
    if (self->deadline > 0)
        self->deadline += now_seconds() - start;
    cases_free(&proof.cases);
    return ok;
}

static bool examine_portion(check_session *self, check_verdict *verdict, test_case *items,
                            size_t count, hdx_error *error)
{
    examiner *judge = &self->subjects[verdict->solver].examiner;
    const double start = now_seconds();
    failure found;
    judge->undecided = 0;
    if (!examine(judge, items, count, &found, error))
        return false;
    if (interrupt_signal())
        return true;
    const size_t tried = found.kind == FAILURE_NONE ? count : found.index + 1;
    verdict->seconds += now_seconds() - start;
    verdict->tried += tried;
    verdict->undecided += HDX_MIN(judge->undecided, tried);
    return count_distinct(self, items, tried, error) &&
           (found.kind == FAILURE_NONE || convict(self, verdict, items, found, error));
}

/* A file goes to one process whole, so that a saved failure of several cases happens again. */
static bool examine_all(check_session *self, check_verdict *verdict, test_case *items, size_t count,
                        hdx_error *error)
{
    check_subject *subject = &self->subjects[verdict->solver];
    for (size_t at = 0; at < count && verdict->failure == FAILURE_NONE;) {
        if (verdict->tried > 0 && must_stop(self))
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
            HDX_MIN(GROWTH * subject->portion, examiner_portion(&subject->examiner, seconds));
    }
    return true;
}

/* The solver sees borrowed copies of the cases in its range; what is learnt of them goes back. */
static bool examine_waiting(check_session *self, size_t solver, test_case *chosen, hdx_error *error)
{
    check_verdict *verdict = present_verdict(self, solver);
    const case_list *waiting = &self->waiting;
    const puzzle_range *range =
        &self->subjects[solver].examiner.accepted[waiting->items[0].puzzle->rule];
    size_t count = 0;
    for (size_t i = 0; i < waiting->count; i++)
        if (range_holds(range, waiting->items[i].puzzle))
            chosen[count++] = waiting->items[i];
    verdict->skipped += waiting->count - count;
    const bool ok = examine_all(self, verdict, chosen, count, error);
    for (size_t i = 0, next = 0; next < count; i++)
        if (waiting->items[i].puzzle == chosen[next].puzzle)
            waiting->items[i].known = chosen[next++].known;
    return ok;
}

bool session_flush(check_session *self, hdx_error *error)
{
    if (self->waiting.count == 0)
        return true;
    test_case *chosen = calloc(self->waiting.count, sizeof *chosen);
    bool ok = (chosen || HDX_FAIL_MEMORY(error)) &&
              session_prepare(self, self->waiting.items[0].puzzle->rule, error);
    for (size_t i = 0; ok && i < self->settings.lineup->count; i++)
        ok = present_verdict(self, i)->failure != FAILURE_NONE ||
             examine_waiting(self, i, chosen, error);
    free(chosen);
    cases_clear(&self->waiting);
    /* With many solvers, short turns keep the last from being left out when time is up. */
    const size_t solvers = self->settings.lineup->count;
    if (self->kind == GROUP_MADE && self->most_waiting * solvers * solvers < MOST_WAITING)
        self->most_waiting = HDX_MIN(GROWTH * self->most_waiting, MOST_WAITING);
    return ok;
}

static bool anyone_stands(const check_session *self)
{
    for (size_t i = 0; i < self->settings.lineup->count; i++)
        if (present_verdict(self, i)->failure == FAILURE_NONE)
            return true;
    return false;
}

bool session_add(void *session, test_case *item, hdx_error *error)
{
    check_session *self = session;
    const case_list *waiting = &self->waiting;
    const bool new_rule =
        waiting->count > 0 && waiting->items[0].puzzle->rule != item->puzzle->rule;
    if (new_rule && !session_flush(self, error)) {
        case_free(item);
        return false;
    }
    if (!cases_take(&self->waiting, item, error) ||
        (waiting->count >= self->most_waiting && !session_flush(self, error)))
        return false;
    error->kind = HDX_ERROR_NONE;
    return anyone_stands(self) && !must_stop(self);
}

uint64_t session_distinct(const check_session *self)
{
    uint64_t total = 0;
    for (size_t source = 0; source < TRUTH_SOURCES; source++)
        total += self->distinct[source];
    return total;
}

size_t session_failures(const check_session *self)
{
    size_t failures = 0;
    for (size_t i = 0; i < self->verdict_count; i++)
        failures += self->verdicts[i].failure != FAILURE_NONE;
    return failures;
}

void session_free(check_session *self)
{
    for (size_t i = 0; i < self->verdict_count; i++) {
        free(self->verdicts[i].group);
        free(self->verdicts[i].explanation);
    }
    free(self->verdicts);
    free(self->subjects);
    cases_free(&self->waiting);
    digest_set_free(&self->seen);
    oracle_free(&self->oracle);
    runner_stop(self->runner);
}
