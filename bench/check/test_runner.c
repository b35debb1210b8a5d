#include "bench/check/test_runner.h"

#include "bench/check/judge_output.h"
#include "bench/check/metamorphic.h"
#include "bench/support/clock.h"
#include "bench/support/interrupt.h"
#include "support/array.h"
#include "support/error.h"

#include <inttypes.h>

const char *failure_name(const failure *found)
{
    static const char *const names[HDX_STOP_COUNT] = {
        [HDX_STOP_WRONG_ANSWER] = "wrong answer",  [HDX_STOP_ILLEGAL_MOVES] = "illegal moves",
        [HDX_STOP_BAD_OUTPUT] = "bad output",      [HDX_STOP_TIME_LIMIT] = "timeout",
        [HDX_STOP_MEMORY_LIMIT] = "out of memory", [HDX_STOP_GAVE_UP] = "no answer",
    };
    return found->disputed ? "dispute" : names[found->kind] ? names[found->kind] : "crash";
}

static bool run_cases(test_runner *self, const test_case *items, size_t count, double seconds,
                      run_result *records, size_t *done, hdx_error *error)
{
    const instance_data **puzzles = calloc(count, sizeof(const instance_data *));
    if (!puzzles)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        puzzles[i] = items[i].puzzle;
    const run_request request = {
        .solver = self->solver,
        .instances = puzzles,
        .count = count,
        .limits = {seconds, self->limits.bytes, self->limits.expansions},

    };
    const bool ok = runner_run(self->runner, &request, records, done, error);
    free(puzzles);
    self->cannot_start = ok && *done > 0 && records[*done - 1].stop == HDX_STOP_CANNOT_START;
    if (self->cannot_start)
        return HDX_FAIL_SYSTEM(error, "cannot start %s: %s", self->label,
                               result_reason(&records[*done - 1]));
    return ok;
}

/* A solver that was stopped from outside has no counters. */
static bool stopped_itself(const run_result *tried)
{
    return tried->metrics[HDX_METRIC_EXPANDED] > 0;
}

bool test_runner_run(test_runner *self, const test_case *items, size_t count, double seconds,
                     run_result *records, size_t *done, hdx_error *error)
{
    if (self->brief_seconds == 0 || self->brief_seconds >= seconds)
        return run_cases(self, items, count, seconds, records, done, error);
    if (!run_cases(self, items, count, self->brief_seconds, records, done, error))
        return false;
    if (*done == 0 || records[*done - 1].stop != HDX_STOP_TIME_LIMIT ||
        stopped_itself(&records[*done - 1]))
        return true;
    /* Only the full wait tells a hang from a busy machine. */
    size_t again;
    return run_cases(self, items + *done - 1, 1, seconds, records + *done - 1, &again, error);
}

static bool is_limit(hdx_stop kind)
{
    return kind == HDX_STOP_TIME_LIMIT || kind == HDX_STOP_MEMORY_LIMIT || kind == HDX_STOP_GAVE_UP;
}

static bool is_at_fault(const test_runner *self, const test_case *item, const run_result *tried,
                        bool alone)
{
    if (!is_limit(tried->stop))
        return hdx_stop_is_fault(tried->stop);
    if (tried->stop == HDX_STOP_GAVE_UP && self->promise == HDX_PROMISE_LEGAL)
        return false;
    /* Nobody is blamed for a puzzle that is too hard for the plain searches as well. */
    const bool too_hard = !evidence_is_settled(&item->known) && alone;
    return !too_hard && !(self->is_built_in && stopped_itself(tried));
}

/* Disputes wait until every solver has had its say. */
static bool judge(test_runner *self, test_case *item, const run_result *tried, bool alone,
                  failure *found, hdx_error *error)
{
    item->said = claim_of_run(self->label, self->promise, false, tried);
    validation v = validation_new(problem_default(), item->puzzle, &item->known, &item->said, 1);
    if (!validator_gather(self->validator, item->puzzle, &item->known, EFFORT_USUAL, error) ||
        !evidence_add(&item->known, tried, HDX_PROOF_NONE, error))
        return false;
    validate_as_known(&v);
    if (item->said.standing == STANDING_REFUTED && !validate(self->validator, &v, error))
        return false;

    hdx_error words;
    if (is_at_fault(self, item, tried, alone)) {
        found->kind = tried->stop;
        HDX_FAIL(&words, "%s", result_reason(tried));
    } else if (item->said.standing == STANDING_REFUTED) {
        found->kind = HDX_STOP_WRONG_ANSWER;
        if (evidence_is_settled(&item->known) && self->promise == HDX_PROMISE_EXACT &&
            hdx_stop_is_answer(tried->stop))
            HDX_FAIL(&words, "answers %s", cost_text(v.problem, tried->answer).text);
        else
            validation_explain(&v, &item->said, &words);
    } else {
        self->undecided += !hdx_stop_is_answer(tried->stop);
        return true;
    }
    (void)snprintf(found->detail, sizeof found->detail, "%.500s", words.message);
    return true;
}

typedef struct {
    test_runner *test_runner;
    failure *found;
} inquiry;

static bool ask(void *data, const hdx_puzzle *puzzle, int64_t *answer, hdx_error *error)
{
    const inquiry *asking = data;
    run_result tried;
    size_t done;
    if (!test_runner_run(asking->test_runner, &(test_case){.puzzle = (hdx_puzzle *)puzzle}, 1,
                         asking->test_runner->limits.seconds, &tried, &done, error))
        return false;
    *answer =
        done && hdx_stop_is_answer(tried.stop) ? answer_of_cost(tried.answer) : HDX_ANSWER_UNKNOWN;
    if (done && hdx_stop_is_fault(tried.stop)) {
        asking->found->kind = tried.stop;
        (void)snprintf(asking->found->detail, sizeof asking->found->detail,
                       "on a mirrored, eased or advanced form of it: %s", result_reason(&tried));
    }
    return true;
}

static bool judge_by_relations(test_runner *self, const test_case *item, int64_t answer,
                               failure *found, hdx_error *error)
{
    inquiry asking = {self, found};
    const hdx_rule rule = item->puzzle->rule;
    puzzle_domain domains[] = {self->accepted[HDX_RULE_STRICT], self->accepted[HDX_RULE_FOLLOW]};
    /* The other rule would come in another format. */
    if (self->is_program)
        domains[other_rule(rule)] = (puzzle_domain){0};
    const relation_subject subject = {ask, &asking, domains};
    char broken[200];
    if (!check_relations(&subject, item->puzzle, answer, broken, sizeof broken, error))
        return false;

    if (found->kind == NO_FAILURE && broken[0]) {
        found->kind = HDX_STOP_WRONG_ANSWER;
        (void)snprintf(found->detail, sizeof found->detail, "answered %" PRId64 "; %s", answer,
                       broken);
    }
    return true;
}

static bool examine_process(test_runner *self, test_case *items, size_t count, double seconds,
                            run_result *records, failure *found, hdx_error *error)
{
    if (!self->is_program && !runner_refresh(self->runner, error))
        return false;
    size_t judged = 0;
    while (judged < count) {
        size_t done;
        if (!test_runner_run(self, items + judged, count - judged, seconds, records + judged, &done,
                             error))
            return false;
        if (done == 0 || interrupt_signal())
            return true;
        hdx_error misprint;
        if (self->exact)
            done = hold_to_judge(self->runner, items->puzzle->rule, self->batch == 1,
                                 records + judged, done, &misprint);
        for (; done > 0; done--, judged++) {
            *found = (failure){.count = count, .index = judged};
            if (!judge(self, &items[judged], &records[judged], count == 1 || !self->is_program,
                       found, error))
                return false;
            if (is_limit(found->kind) && !self->is_program) {
                found->first = judged;
                found->count = 1;
            }
            if (found->kind != NO_FAILURE)
                return true;
        }
    }
    for (size_t i = 0; i < count && found->kind == NO_FAILURE; i++) {
        *found = (failure){.by_relation = true, .first = i, .count = 1, .index = i};
        if (!evidence_is_settled(&items[i].known) && self->promise == HDX_PROMISE_EXACT &&
            hdx_stop_is_answer(records[i].stop) &&
            !judge_by_relations(self, &items[i], answer_of_cost(records[i].answer), found, error))
            return false;
    }
    return true;
}

static void shift(failure *found, size_t by)
{
    found->first += by;
    found->index += by;
}

bool examine_within(test_runner *self, test_case *items, size_t count, double seconds,
                    failure *found, hdx_error *error)
{
    *found = (failure){0};
    run_result *records = calloc(HDX_MIN(count, self->batch), sizeof *records);
    bool ok = records || HDX_FAIL_MEMORY(error);
    for (size_t at = 0; ok && at < count && found->kind == NO_FAILURE; at += self->batch) {
        ok = examine_process(self, items + at, HDX_MIN(count - at, self->batch), seconds, records,
                             found, error);
        shift(found, at);
    }
    free(records);
    return ok;
}

double test_runner_patience(const test_runner *self, size_t count)
{
    const double usual = self->start_seconds + (double)count * self->case_seconds;
    return HDX_MIN(self->limits.seconds, 0.2 + 4 * usual);
}

size_t test_runner_portion(const test_runner *self, double seconds)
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
static bool trace_limit(test_runner *self, test_case *items, size_t count, failure *found,
                        hdx_error *error)
{
    const size_t bounds[] = {found->index, (found->index + count) / 2, count};
    found->kind = NO_FAILURE;
    for (size_t half = 0; half < 2 && found->kind == NO_FAILURE; half++) {
        test_case *part = items + bounds[half];
        const size_t size = bounds[half + 1] - bounds[half];
        const double seconds = size > 1 ? test_runner_patience(self, size) : self->limits.seconds;
        if (size > 0 && (!examine_within(self, part, size, seconds, found, error) ||
                         (is_shared_limit(found) && !trace_limit(self, part, size, found, error))))
            return false;
        shift(found, bounds[half]);
    }
    return true;
}

bool examine(test_runner *self, test_case *items, size_t count, failure *found, hdx_error *error)
{
    const uint64_t undecided = self->undecided;
    double start = now_seconds();
    if (!examine_within(self, items, count, self->limits.seconds, found, error))
        return false;
    const bool traced = is_shared_limit(found);
    if (traced && !trace_limit(self, items, count, found, error))
        return false;
    /* No case is at fault alone, so with time enough for all they must pass together. */
    if (traced && found->kind == NO_FAILURE && self->undecided == undecided) {
        const double seconds = self->limits.seconds + now_seconds() - start;
        start = now_seconds();
        if (!examine_within(self, items, count, seconds, found, error))
            return false;
    }
    if (found->kind == NO_FAILURE) {
        const size_t starts = (count + self->batch - 1) / self->batch;
        const double spent =
            HDX_MAX(0, now_seconds() - start - (double)starts * self->start_seconds);
        self->case_seconds = (self->case_seconds + spent / (double)count) / 2;
    }
    return true;
}
