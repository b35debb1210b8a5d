#include "bench/check/shrink.h"

#include "bench/support/clock.h"
#include "bench/support/interrupt.h"
#include "generators/fuzz/alternatives.h"
#include "generators/fuzz/reductions.h"
#include "support/array.h"

enum {
    MOST_TRIES = 100000,
    PROCESS_TRIES = 32, /* what a candidate counts for where it needs a process of its own */
    MOST_AT_ONCE = 64,
    GLANCE_CELLS = 20, /* no search is made for a smaller board than this */
    IDLE_ROUNDS = 128,
    FRESH_AT_ONCE = 448,
};

typedef struct {
    test_runner *subject;
    const puzzle_domain *domain;
    case_list cases; /* fails as `found` says */
    failure found;
    uint32_t tries;
    double deadline;
    bool cut_short;
    reduction_kind last_kind; /* that is tried */
} shrinker;

static bool is_spent(shrinker *self)
{
    self->cut_short = self->cut_short || now_seconds() > self->deadline || interrupt_signal();
    return self->cut_short || self->tries >= MOST_TRIES;
}

/* A hang is told by a short wait here, and confirmed by the full one at the end. */
static bool run(shrinker *self, test_case *items, size_t count, failure *found, hdx_error *error)
{
    const double seconds = self->found.kind == HDX_STOP_TIME_LIMIT
                               ? test_runner_patience(self->subject, count)
                               : self->subject->limits.seconds;
    return examine_within(self->subject, items, count, seconds, found, error);
}

/* Adopts the input if it fails in the same way, and frees it if not. */
static bool try_input(shrinker *self, case_list *input, bool *adopted, hdx_error *error)
{
    failure found;
    const bool ok = run(self, input->items, input->count, &found, error);
    *adopted = ok && failures_alike(&found, &self->found);
    if (*adopted) {
        cases_free(&self->cases);
        self->cases = *input;
        self->found = found;
    } else {
        cases_free(input);
    }
    return ok;
}

/* Tries the cases with those from `from` up to `to` replaced by `count` others. */
static bool try_replacing(shrinker *self, size_t from, size_t to, const test_case *others,
                          size_t count, bool *adopted, hdx_error *error)
{
    case_list input = {0};
    if (cases_add_copies(&input, self->cases.items, from, error) &&
        cases_add_copies(&input, others, count, error) &&
        cases_add_copies(&input, self->cases.items + to, self->cases.count - to, error))
        return try_input(self, &input, adopted, error);
    cases_free(&input);
    return false;
}

static bool drop_cases(shrinker *self, hdx_error *error)
{
    bool adopted;
    const size_t count = self->cases.count;
    if (count > 1 &&
        !try_replacing(self, 0, count, &self->cases.items[self->found.index], 1, &adopted, error))
        return false;
    if (self->found.index + 1 < self->cases.count &&
        !try_replacing(self, self->found.index + 1, self->cases.count, NULL, 0, &adopted, error))
        return false;
    for (size_t span = self->cases.count / 2; span > 0; span /= 2) {
        for (size_t from = 0; from < self->cases.count && span < self->cases.count;) {
            if (is_spent(self))
                return true;
            self->tries += PROCESS_TRIES;
            if (!try_replacing(self, from, HDX_MIN(from + span, self->cases.count), NULL, 0,
                               &adopted, error))
                return false;
            from += adopted ? 0 : span;
        }
    }
    return true;
}

/* Wrong answers can be sifted many to a process, as each shows where it is. */
static bool can_sift(const shrinker *self)
{
    return self->cases.count == 1 && self->found.kind >= HDX_STOP_ILLEGAL_MOVES &&
           self->subject->batch > 1;
}

/* Adopts the first candidate that fails in the place of case `position`; *chosen is their count if
 * none does. */
static bool try_candidates(shrinker *self, size_t position, case_list *candidates, size_t *chosen,
                           hdx_error *error)
{
    for (size_t next = 0; next < candidates->count && !is_spent(self); next++) {
        if (can_sift(self) && next + 1 < candidates->count) {
            failure found;
            if (!run(self, candidates->items + next, candidates->count - next, &found, error))
                return false;
            self->tries +=
                (uint32_t)(found.kind == NO_FAILURE ? candidates->count - next : found.index);
            if (found.kind == NO_FAILURE)
                break;
            next += found.index;
        }
        bool adopted;
        self->tries += PROCESS_TRIES;
        if (!try_replacing(self, position, position + 1, &candidates->items[next], 1, &adopted,
                           error))
            return false;
        if (adopted) {
            *chosen = next;
            return true;
        }
    }
    *chosen = candidates->count;
    return true;
}

/* Collects up to `most` candidates from *step on, and the step that made each. */
static bool collect_reductions(shrinker *self, const hdx_puzzle *item, reduction *step, size_t most,
                               case_list *candidates, reduction *steps, hdx_error *error)
{
    for (; candidates->count < most && reduction_settle(step, item) &&
           step->kind <= self->last_kind && !is_spent(self);
         reduction_skip(step)) {
        hdx_puzzle *made;
        steps[candidates->count] = *step;
        if (!reduction_apply(*step, item, self->domain, &made, error) ||
            (made && !cases_take(candidates, made, error)))
            return false;
    }
    return true;
}

/* One pass over the reductions of one case. */
static bool reduce_case(shrinker *self, size_t position, bool *progress, hdx_error *error)
{
    case_list candidates = {0};
    reduction steps[MOST_AT_ONCE];
    reduction step = FIRST_REDUCTION;
    bool ok = true;
    /* As many as take about as long as starting a process. */
    const double worth = self->subject->start_seconds / (self->subject->case_seconds + 1e-9);
    const size_t fewest = (size_t)HDX_MIN(2 + worth, MOST_AT_ONCE);
    for (size_t most = fewest; ok && step.kind <= self->last_kind && !is_spent(self);) {
        size_t chosen = 0;
        cases_clear(&candidates);
        ok = collect_reductions(self, self->cases.items[position].puzzle, &step, most, &candidates,
                                steps, error) &&
             try_candidates(self, position, &candidates, &chosen, error);
        most = HDX_MIN(4 * most, MOST_AT_ONCE);
        if (ok && chosen < candidates.count) {
            *progress = true;
            step = steps[chosen];
            most = fewest;
        }
    }
    cases_free(&candidates);
    return ok;
}

static bool reduce_up_to(shrinker *self, reduction_kind last_kind, hdx_error *error)
{
    self->last_kind = last_kind;
    for (bool progress = true; progress;) {
        progress = false;
        for (size_t position = self->cases.count; position-- > 0;)
            if (!reduce_case(self, position, &progress, error))
                return false;
        if (progress && self->cases.count > 1 && !drop_cases(self, error))
            return false;
    }
    return true;
}

/* Stones go last: without them a large board is slow to solve. */
static bool reduce_cases(shrinker *self, hdx_error *error)
{
    return reduce_up_to(self, DROP_SEGMENTS, error) && reduce_up_to(self, FIT_FORMAT, error);
}

static bool collect_others(const shrinker *self, fuzz_generator *maker, case_list *candidates,
                           hdx_error *error)
{
    puzzle_list found = {0};
    bool ok = collect_alternatives(maker, self->domain, self->cases.items->puzzle,
                                   can_sift(self) ? FRESH_AT_ONCE : 0, MOST_AT_ONCE, &found, error);
    for (size_t i = 0; ok && i < found.count; i++)
        ok = cases_take(candidates, hdx_puzzle_copy(found.items[i], error), error);
    puzzle_list_free(&found);
    return ok;
}

/* Where no reduction works, a neighbour of the same size that fails too may well have one; or the
 * fault may show in another way on a smaller board. */
static bool wander(shrinker *self, hdx_error *error)
{
    fuzz_generator maker;
    case_list candidates = {0};
    bool ok = fuzz_generator_start(&maker, self->domain, 0, error);
    for (uint32_t idle = 0; ok && idle < IDLE_ROUNDS && !is_spent(self); idle++) {
        const uint64_t cells = puzzle_cells(self->cases.items->puzzle);
        if (cells <= GLANCE_CELLS)
            break;
        size_t chosen;
        cases_clear(&candidates);
        ok = collect_others(self, &maker, &candidates, error) &&
             try_candidates(self, 0, &candidates, &chosen, error);
        if (ok && puzzle_cells(self->cases.items->puzzle) < cells)
            idle = 0;
    }
    cases_free(&candidates);
    fuzz_generator_free(&maker);
    return ok;
}

/* Keeps the shrinker's input, unless it is no better than the failing input or fails no more. */
static bool confirm(shrinker *self, failing_input *proof, hdx_error *error)
{
    failure found = self->found;
    if (self->cases.count == 1 && proof->cases.count == 1 &&
        !puzzle_is_smaller(self->cases.items->puzzle, proof->cases.items->puzzle))
        return true;
    if (found.kind == HDX_STOP_TIME_LIMIT &&
        !examine(self->subject, self->cases.items, self->cases.count, &found, error))
        return false;
    if (!failures_alike(&found, &proof->found))
        return true;
    proof->found = found;
    proof->shrunk = true;
    cases_clear(&proof->cases);
    return cases_add_copies(&proof->cases, self->cases.items, self->cases.count, error);
}

bool shrink(test_runner *subject, failing_input *proof, double seconds, hdx_error *error)
{
    /* It brings no stone onto the exit, which a judge would never give. */
    const hdx_puzzle *shown = proof->cases.items[proof->found.index].puzzle;
    puzzle_domain domain = subject->accepted[shown->rule];
    domain.clear_exit = domain.judge_format && !hdx_board_has_stone(shown->board, shown->exit);
    shrinker self = {.subject = subject,
                     .domain = &domain,
                     .found = proof->found,
                     .deadline = now_seconds() + seconds};
    case_list input = {0};
    bool repeats = false;
    bool ok = cases_add_copies(&input, proof->cases.items, proof->cases.count, error);
    if (ok)
        ok = try_input(&self, &input, &repeats, error);
    else
        cases_free(&input);
    proof->rate.runs = ok && !repeats && !interrupt_signal();
    if (ok && repeats)
        ok = drop_cases(&self, error) && reduce_cases(&self, error) && confirm(&self, proof, error);
    if (ok && repeats && self.cases.count == 1 && self.found.kind != HDX_STOP_TIME_LIMIT) {
        /* Half the time at most goes on wandering, to leave some for tidying up after it. */
        const double deadline = self.deadline;
        self.deadline = (now_seconds() + deadline) / 2;
        ok = wander(&self, error);
        proof->cut_short = self.cut_short;
        self = (shrinker){subject, self.domain, self.cases, self.found, .deadline = deadline};
        ok = ok && reduce_cases(&self, error) && confirm(&self, proof, error);
    }
    proof->cut_short = proof->cut_short || self.cut_short;
    cases_free(&self.cases);
    return ok;
}

typedef struct {
    test_runner *subject;
    test_case *items;
    size_t count;
} repetition;

static bool run_again(void *data, failure *again, hdx_error *error)
{
    const repetition *input = data;
    return examine_within(input->subject, input->items, input->count,
                          input->subject->limits.seconds, again, error);
}

bool measure_flakiness(test_runner *subject, failing_input *proof, bool may_shrink,
                       hdx_error *error)
{
    repetition input = {subject, proof->cases.items, proof->cases.count};
    if (!measure_failure_rate(&proof->found, run_again, &input, &proof->rate, error))
        return false;
    if (!is_flaky(proof->rate) || !may_shrink || input.count == 1)
        return true;
    input = (repetition){subject, &proof->cases.items[proof->found.index], 1};
    failure_rate rate = {0};
    case_list alone = {0};
    bool ok = measure_failure_rate(&proof->found, run_again, &input, &rate, error);
    if (ok && rate.failures > 0 && (ok = cases_add_copies(&alone, input.items, 1, error))) {
        cases_free(&proof->cases);
        *proof = (failing_input){alone, proof->found, rate, .shrunk = true};
        proof->found.index = 0;
        proof->found.count = 1;
    } else {
        cases_free(&alone);
    }
    return ok;
}
