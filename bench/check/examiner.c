#include "bench/check/examiner.h"

#include "bench/check/relations.h"
#include "bench/run/clock.h"
#include "bench/run/interrupt.h"
#include "formats/format.h"
#include "support/array.h"
#include "support/error.h"

const char *failure_name(failure_kind kind)
{
    static const char *const names[FAILURE_KINDS] = {
        [FAILURE_NONE] = "no failure",
        [FAILURE_WRONG_ANSWER] = "wrong answer",
        [FAILURE_ILLEGAL_MOVES] = "illegal moves",
        [FAILURE_BAD_OUTPUT] = "bad output",
        [FAILURE_CRASH] = "crash",
        [FAILURE_TIMEOUT] = "timeout",
        [FAILURE_MEMORY] = "out of memory",
    };
    return names[kind];
}

static bool write_for_judge(FILE *out, size_t index, void *items_address, hdx_error *error)
{
    const test_case *item = *(const test_case **)items_address + index;
    return case_write(out, hdx_format_for_rule(item->puzzle->rule), item, error);
}

static bool run_cases(examiner *self, const test_case *items, size_t count, double seconds,
                      attempt *attempts, size_t *done, hdx_error *error)
{
    const hdx_puzzle **puzzles = calloc(count, sizeof(const hdx_puzzle *));
    if (!puzzles)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        puzzles[i] = items[i].puzzle;
    const run_request request = {
        .contestant = self->contestant,
        .puzzles = puzzles,
        .count = count,
        .limits = {seconds, self->limits.bytes, self->limits.expansions},
        .write = write_for_judge,
        .write_data = &items,
    };
    const bool ok = runner_run(self->runner, &request, attempts, done, error);
    free(puzzles);
    if (ok && *done > 0 && attempts[*done - 1].outcome == ATTEMPT_CANNOT_START)
        return HDX_FAIL_SYSTEM(error, "cannot start %s: %s", self->label,
                               attempts[*done - 1].detail);
    return ok;
}

/* A solver that was stopped from outside has no counters. */
static bool stopped_itself(const attempt *tried)
{
    return tried->counters[HDX_EXPANDED] > 0;
}

bool examiner_run(examiner *self, const test_case *items, size_t count, double seconds,
                  attempt *attempts, size_t *done, hdx_error *error)
{
    if (self->brief_seconds == 0 || self->brief_seconds >= seconds)
        return run_cases(self, items, count, seconds, attempts, done, error);
    if (!run_cases(self, items, count, self->brief_seconds, attempts, done, error))
        return false;
    if (*done == 0 || attempts[*done - 1].outcome != ATTEMPT_TIME_LIMIT ||
        stopped_itself(&attempts[*done - 1]))
        return true;
    /* Only the full wait tells a hang from a busy machine. */
    size_t again;
    return run_cases(self, items + *done - 1, 1, seconds, attempts + *done - 1, &again, error);
}

static failure_kind kind_of_outcome(attempt_outcome outcome)
{
    switch (outcome) {
    case ATTEMPT_ANSWERED:
    case ATTEMPT_EXPANSION_LIMIT:
        return FAILURE_NONE;
    case ATTEMPT_TIME_LIMIT:
        return FAILURE_TIMEOUT;
    case ATTEMPT_MEMORY_LIMIT:
        return FAILURE_MEMORY;
    case ATTEMPT_ILLEGAL_MOVES:
        return FAILURE_ILLEGAL_MOVES;
    case ATTEMPT_GARBLED:
        return FAILURE_BAD_OUTPUT;
    default:
        return FAILURE_CRASH;
    }
}

static bool is_limit(failure_kind kind)
{
    return kind == FAILURE_TIMEOUT || kind == FAILURE_MEMORY;
}

static failure_kind judge(examiner *self, test_case *item, const attempt *tried, bool alone)
{
    if (item->known.source == TRUTH_UNASKED)
        oracle_decide(self->oracle, item, ORACLE_QUICK, NULL);
    if (tried->outcome == ATTEMPT_ANSWERED) {
        if (!truth_allows(&item->known, tried->answer) && item->known.source == TRUTH_ASTAR)
            oracle_decide(self->oracle, item, ORACLE_THOROUGH, NULL);
        return truth_allows(&item->known, tried->answer) ? FAILURE_NONE : FAILURE_WRONG_ANSWER;
    }
    const failure_kind kind = kind_of_outcome(tried->outcome);
    /* Nobody is blamed for a puzzle that is too hard for the references as well. */
    const bool too_hard = item->known.source >= TRUTH_STORED && alone;
    const bool excused =
        is_limit(kind) && (too_hard || (self->is_built_in && stopped_itself(tried)));
    if (kind != FAILURE_NONE && !excused)
        return kind;
    self->undecided++;
    return FAILURE_NONE;
}

static void describe(failure *found, failure_kind kind, const attempt *tried)
{
    found->kind = kind;
    found->answer = tried->answer;
    found->proven = tried->outcome == ATTEMPT_ANSWERED && tried->moves;
    (void)snprintf(found->detail, sizeof found->detail, "%s", tried->detail);
}

typedef struct {
    examiner *examiner;
    failure *found;
} inquiry;

static bool ask(void *data, const test_case *item, int64_t *answer, hdx_error *error)
{
    const inquiry *asking = data;
    attempt tried;
    size_t done;
    if (!examiner_run(asking->examiner, item, 1, asking->examiner->limits.seconds, &tried, &done,
                      error))
        return false;
    *answer = done && tried.outcome == ATTEMPT_ANSWERED ? tried.answer : HDX_ANSWER_UNKNOWN;
    const failure_kind kind = done ? kind_of_outcome(tried.outcome) : FAILURE_NONE;
    if (kind != FAILURE_NONE && !is_limit(kind)) {
        asking->found->kind = kind;
        (void)snprintf(asking->found->detail, sizeof asking->found->detail,
                       "on a mirrored, eased or advanced form of it: %s", tried.detail);
    }
    return true;
}

static bool judge_by_relations(examiner *self, const test_case *item, int64_t answer,
                               failure *found, hdx_error *error)
{
    inquiry asking = {self, found};
    const hdx_rule rule = item->puzzle->rule;
    puzzle_range ranges[] = {self->accepted[HDX_RULE_STRICT], self->accepted[HDX_RULE_FOLLOW]};
    /* The other rule would come in another format. */
    if (self->is_program)
        ranges[other_rule(rule)] = (puzzle_range){0};
    const relation_subject subject = {ask, &asking, ranges};
    char broken[sizeof found->detail];
    if (!check_relations(&subject, item, answer, broken, sizeof broken, error))
        return false;
    found->answer = answer;
    if (found->kind == FAILURE_NONE && broken[0]) {
        found->kind = FAILURE_WRONG_ANSWER;
        (void)snprintf(found->detail, sizeof found->detail, "%s", broken);
    }
    return true;
}

static bool examine_process(examiner *self, test_case *items, size_t count, double seconds,
                            attempt *attempts, failure *found, hdx_error *error)
{
    if (!self->is_program && !runner_refresh(self->runner, error))
        return false;
    size_t judged = 0;
    while (judged < count) {
        size_t done;
        if (!examiner_run(self, items + judged, count - judged, seconds, attempts + judged, &done,
                          error))
            return false;
        if (done == 0 || interrupt_signal())
            return true;
        for (; done > 0; done--, judged++) {
            const failure_kind kind =
                judge(self, &items[judged], &attempts[judged], count == 1 || !self->is_program);
            if (kind != FAILURE_NONE) {
                *found = (failure){.count = count, .index = judged};
                if (is_limit(kind) && !self->is_program)
                    *found = (failure){.first = judged, .count = 1, .index = judged};
                describe(found, kind, &attempts[judged]);
                return true;
            }
        }
    }
    for (size_t i = 0; i < count && found->kind == FAILURE_NONE; i++) {
        *found = (failure){.first = i, .count = 1, .index = i};
        if (items[i].known.source == TRUTH_BOUNDS && attempts[i].outcome == ATTEMPT_ANSWERED &&
            !judge_by_relations(self, &items[i], attempts[i].answer, found, error))
            return false;
    }
    return true;
}

static void shift(failure *found, size_t by)
{
    found->first += by;
    found->index += by;
}

bool examine_within(examiner *self, test_case *items, size_t count, double seconds, failure *found,
                    hdx_error *error)
{
    *found = (failure){0};
    attempt *attempts = calloc(HDX_MIN(count, self->batch), sizeof *attempts);
    bool ok = attempts || HDX_FAIL_MEMORY(error);
    for (size_t at = 0; ok && at < count && found->kind == FAILURE_NONE; at += self->batch) {
        ok = examine_process(self, items + at, HDX_MIN(count - at, self->batch), seconds, attempts,
                             found, error);
        shift(found, at);
    }
    free(attempts);
    return ok;
}

double examiner_patience(const examiner *self, size_t count)
{
    const double usual = self->start_seconds + (double)count * self->case_seconds;
    return HDX_MIN(self->limits.seconds, 0.2 + 4 * usual);
}

size_t examiner_portion(const examiner *self, double seconds)
{
    seconds = HDX_MIN(HDX_MAX(seconds, 16 * self->start_seconds), self->limits.seconds / 3);
    const double each = self->case_seconds + (self->batch == 1 ? self->start_seconds : 0);
    return (size_t)HDX_MIN(1 + seconds / (each + 1e-9), RUNNER_MAX_BATCH);
}

static bool is_shared_limit(const failure *found)
{
    return is_limit(found->kind) && found->count > 1;
}

/* A program that buffers its output is silent until the end, so a limit that a batch reaches
 * proves nothing. This halves the cases that were left, to find one that reaches it alone. */
static bool trace_limit(examiner *self, test_case *items, size_t count, failure *found,
                        hdx_error *error)
{
    const size_t bounds[] = {found->index, (found->index + count) / 2, count};
    found->kind = FAILURE_NONE;
    for (size_t half = 0; half < 2 && found->kind == FAILURE_NONE; half++) {
        test_case *part = items + bounds[half];
        const size_t size = bounds[half + 1] - bounds[half];
        const double seconds = size > 1 ? examiner_patience(self, size) : self->limits.seconds;
        if (size > 0 && (!examine_within(self, part, size, seconds, found, error) ||
                         (is_shared_limit(found) && !trace_limit(self, part, size, found, error))))
            return false;
        shift(found, bounds[half]);
    }
    return true;
}

bool examine(examiner *self, test_case *items, size_t count, failure *found, hdx_error *error)
{
    const uint64_t undecided = self->undecided;
    double start = now_seconds();
    if (!examine_within(self, items, count, self->limits.seconds, found, error))
        return false;
    const bool traced = is_shared_limit(found);
    if (traced && !trace_limit(self, items, count, found, error))
        return false;
    /* No case is at fault alone, so with time enough for all they must pass together. */
    if (traced && found->kind == FAILURE_NONE && self->undecided == undecided) {
        const double seconds = self->limits.seconds + now_seconds() - start;
        start = now_seconds();
        if (!examine_within(self, items, count, seconds, found, error))
            return false;
    }
    if (found->kind == FAILURE_NONE) {
        const size_t starts = (count + self->batch - 1) / self->batch;
        const double spent =
            HDX_MAX(0, now_seconds() - start - (double)starts * self->start_seconds);
        self->case_seconds = (self->case_seconds + spent / (double)count) / 2;
    }
    return true;
}
