#include "bench/check/test_runner.h"

#include <inttypes.h>

#include "bench/check/judge_output.h"
#include "bench/check/metamorphic.h"
#include "bench/support/clock.h"
#include "bench/support/interrupt.h"
#include "bench/validate/conduct.h"
#include "support/array.h"
#include "support/error.h"

bool test_runner_call(test_runner *self, const instance_data *const *instances, size_t count,
                      double seconds, run_result *records, size_t *done, hdx_error *error)
{
    const run_request request = {
        .solver = self->solver,
        .instances = instances,
        .count = count,
        .limits = {seconds, self->limits.bytes, self->limits.expansions},
        .by_cpu_time = self->by_cpu_time,
        .retry = seconds == self->brief_seconds ? RETRY_NONE : RETRY_BY_CPU_TIME,
    };
    const bool ok = runner_run(self->runner, &request, records, done, error);
    self->cannot_start = ok && *done > 0 && records[*done - 1].stop == HDX_STOP_CANNOT_START;
    if (self->cannot_start)
        return HDX_FAIL_SYSTEM(error, "cannot start %s: %s", self->label,
                               result_reason(&records[*done - 1]));
    return ok;
}

static bool run_cases(test_runner *self, const test_case *items, size_t count, double seconds,
                      run_result *records, size_t *done, hdx_error *error)
{
    const instance_data **puzzles = calloc(count, sizeof(const instance_data *));
    if (!puzzles)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        puzzles[i] = items[i].puzzle;
    const bool ok = test_runner_call(self, puzzles, count, seconds, records, done, error);
    free(puzzles);
    return ok;
}

/* A solver that was stopped from outside has no counters. */
static bool stopped_itself(const run_result *tried)
{
    return tried->metrics[HDX_METRIC_EXPANDED] > 0;
}

static bool run_or_give_up(test_runner *self, const test_case *items, size_t count, double seconds,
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

/* Nobody is blamed for a puzzle that is too hard for the plain searches as well. */
static bool demands_answer(const test_runner *self, const test_case *item, const run_result *tried,
                           bool alone)
{
    const bool too_hard =
        !evidence_is_settled(&item->known) && (alone || tried->stop == HDX_STOP_GAVE_UP);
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

    if (stop_convicts(tried->stop, self->promise, demands_answer(self, item, tried, alone))) {
        failure_set_run(found, tried, "");
    } else if (item->said.standing == STANDING_REFUTED) {
        hdx_error words;
        if (evidence_is_settled(&item->known) && self->promise == HDX_PROMISE_EXACT &&
            hdx_stop_is_answer(tried->stop))
            HDX_FAIL(&words, "answers %s", cost_text(v.problem, tried->answer).text);
        else
            validation_explain(&v, &item->said, &words);
        failure_set_claim(found, false, words.message);
    } else {
        self->undecided += !hdx_stop_is_answer(tried->stop);
    }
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
    if (!run_or_give_up(asking->test_runner, &(test_case){.puzzle = (hdx_puzzle *)puzzle}, 1,
                        asking->test_runner->limits.seconds, &tried, &done, error))
        return false;
    *answer =
        done && hdx_stop_is_answer(tried.stop) ? answer_of_cost(tried.answer) : HDX_ANSWER_UNKNOWN;
    if (done && stop_convicts(tried.stop, asking->test_runner->promise, false))
        failure_set_run(asking->found, &tried, "on a mirrored, eased or advanced form of it: ");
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

    hdx_error words;
    HDX_FAIL(&words, "answered %" PRId64 "; %s", answer, broken);
    if (found->kind == NO_FAILURE && broken[0])
        failure_set_claim(found, false, words.message);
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
        if (!run_or_give_up(self, items + judged, count - judged, seconds, records + judged, &done,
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

bool examine_within(test_runner *self, test_case *items, size_t count, double seconds,
                    failure *found, hdx_error *error)
{
    *found = (failure){0};
    run_result *records = calloc(HDX_MIN(count, self->batch), sizeof *records);
    bool ok = records || HDX_FAIL_MEMORY(error);
    for (size_t at = 0; ok && at < count && found->kind == NO_FAILURE; at += self->batch) {
        ok = examine_process(self, items + at, HDX_MIN(count - at, self->batch), seconds, records,
                             found, error);
        failure_shift(found, at);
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
