#include "prove/prove.h"

#include <string.h>

#include "prove/questions.h"
#include "support/array.h"
#include "support/error.h"
#include "verify/certificate.h"

enum {
    LOWER_BOUND_SHARE = 30, /* of the work, for an answer that may well not be the shortest */
    STEP_WORK = 200,
    VALUE_BYTES = 100, /* in memory, and then as text */
};

typedef struct {
    hdx_answerer answerer;
    hdx_checker *checker; /* the answerer's */
    hdx_error why;        /* the checker's, of each try that fails */
    json_t *steps;
    size_t values;                  /* in the steps, as the checker counts them or more */
    char *shorter;                  /* a solution below the bound, if one turned up */
    bool tries_residues;            /* on every segment */
    bool is_tested[HDX_MAX_LENGTH]; /* whether a segment gets the dear rules */
} prover;

typedef enum {
    BY_COUNT,
    BY_RESIDUES,
    BY_ANY_RULE,
} method;

static size_t list_size(const json_t *object, const char *member)
{
    return json_array_size(json_object_get(object, member));
}

static bool add_step(prover *self, json_t *step)
{
    self->values += 5 + list_size(step, "edges") + 3 * list_size(step, "waits");
    for (size_t i = 0; i < list_size(step, "cuts"); i++) {
        const json_t *cut = json_array_get(json_object_get(step, "cuts"), i);
        self->values += 6 + list_size(cut, "set") + list_size(cut, "edges");
    }
    return json_array_append_new(self->steps, step) == 0;
}

static bool stays_shut(prover *self, uint32_t segment, uint32_t before, method by)
{
    if (by == BY_COUNT)
        return hdx_count_rules_out_path(self->checker, segment, before);
    return hdx_ask_for_path(self->checker, segment, before) &&
           (self->checker->question.count == 0 ||
            hdx_answer_question(&self->answerer, by == BY_ANY_RULE));
}

/* The latest move, from `low` on and before `high`, until which the segment can be shown shut. */
static uint32_t latest_opening(prover *self, uint32_t segment, uint32_t low, uint32_t high,
                               method by)
{
    for (uint32_t stride = 2; low + 2 < high && self->checker->work_left > 0;) {
        const uint32_t middle = low + HDX_MIN(stride, HDX_MAX((high - low) / 4 * 2, 2));
        if (stays_shut(self, segment, middle, by)) {
            low = middle;
            stride = HDX_MIN(8 * stride, HDX_CHECKER_MOST_MOVES / 8);
        } else {
            high = middle;
        }
    }
    return low;
}

/* The move until which the head must wait for a segment, or HDX_INFINITE if it is shown unable to
 * enter the segment's cell before the flood does. */
static uint32_t opening_of(prover *self, uint32_t segment)
{
    const hdx_checker *checker = self->checker;
    if (stays_shut(self, segment, HDX_INFINITE, BY_COUNT))
        return HDX_INFINITE;
    const uint32_t release = hdx_release_time(checker, segment), bound = checker->question.bound;
    /* By then the region has stopped growing. */
    const uint32_t end = HDX_MIN(bound, release + checker->reached[checker->count - 1].time + 4);
    const uint32_t time = latest_opening(self, segment, release, end, BY_COUNT);
    if (self->is_tested[segment] && stays_shut(self, segment, time + 2, BY_ANY_RULE))
        return stays_shut(self, segment, HDX_INFINITE, BY_ANY_RULE)
                   ? HDX_INFINITE
                   : latest_opening(self, segment, time + 2, end, BY_ANY_RULE);
    if (self->tries_residues && time == release && stays_shut(self, segment, time + 2, BY_RESIDUES))
        return time + 2 < bound ? time + 2 : HDX_INFINITE;
    return time;
}

/* Starts with no waits, and grants those that it cannot rule out, until the flood needs no more.
 * It gives false once the flood reaches the exit. */
static bool settle_waits(prover *self)
{
    hdx_checker *checker = self->checker;
    hdx_checker_forbid_waits(checker);
    for (bool changed = true; changed;) {
        if (!hdx_checker_flood(checker))
            return false;
        changed = false;
        for (uint32_t segment = checker->window - 1; segment > 0; segment--) {
            const uint32_t time = opening_of(self, segment);
            if (time >= checker->waits_until[segment])
                continue;
            checker->waits_until[segment] = time;
            changed = true;
            /* From there the head can follow its body, and waits for no other segment. */
            if (time == hdx_release_time(checker, segment))
                break;
        }
    }
    return true;
}

static bool add_answer(void *data)
{
    prover *self = data;
    json_t *step = hdx_answer_question(&self->answerer, true);
    return step && add_step(self, json_incref(step));
}

static bool add_blocks(prover *self)
{
    hdx_checker *checker = self->checker;
    const size_t steps = json_array_size(self->steps), values = self->values;
    json_t *waits = json_array();
    for (uint32_t segment = 1; segment < checker->window; segment++)
        if (checker->waits_until[segment] != HDX_INFINITE &&
            json_array_append_new(
                waits, json_pack("[ii]", (int)segment, (int)checker->waits_until[segment]))) {
            json_decref(waits);
            return false;
        }
    if (add_step(self, json_pack("{ss so}", "rule", "blocks", "waits", waits)) &&
        hdx_rule_blocks(checker, add_answer, self))
        return true;
    while (json_array_size(self->steps) > steps)
        json_array_remove(self->steps, json_array_size(self->steps) - 1);
    self->values = values;
    return false;
}

/* Counts go first, and then residues. The dear rules are spent on one segment after another, the
 * first to open first. */
static bool prove_by_blocks(prover *self)
{
    hdx_checker *checker = self->checker;
    memset(self->is_tested, 0, checker->window * sizeof *self->is_tested);
    json_object_clear(self->answerer.known);
    self->tries_residues = false;
    while (checker->work_left > 0) {
        if (settle_waits(self) && add_blocks(self))
            return true;
        if (!self->tries_residues) {
            self->tries_residues = true;
            continue;
        }
        uint32_t first = 0, earliest = HDX_INFINITE;
        for (uint32_t segment = 1; segment < checker->window; segment++)
            if (!self->is_tested[segment] && checker->waits_until[segment] < earliest)
                earliest = checker->waits_until[first = segment];
        if (first == 0)
            break;
        self->is_tested[first] = true;
    }
    return false;
}

/* From the part of the snake that is nearest the exit, the shortest way never meets the body. */
static bool finds_shorter(prover *self)
{
    const hdx_checker *checker = self->checker;
    const uint32_t *distance = checker->distance;
    uint32_t cell = checker->body[0];
    if (distance[cell] >= checker->bound)
        return false;
    for (uint32_t i = 1; i < checker->window; i++)
        if (distance[checker->body[i]] < distance[cell])
            return false;
    const uint32_t count = checker->depth + distance[cell];
    self->shorter = calloc(count + 1, 1);
    for (uint32_t move = 0; self->shorter && move < count; move++) {
        const uint32_t *made = move < checker->depth ? checker->body + checker->depth - move : NULL;
        uint32_t direction = 0;
        while (made ? made[0] + checker->step[direction] != made[-1]
                    : distance[cell + checker->step[direction]] >= distance[cell])
            direction++;
        cell += made ? 0 : checker->step[direction];
        self->shorter[move] = HDX_MOVE_LETTERS[direction];
    }
    return true;
}

static bool prove_bound(prover *self, uint32_t bound, int64_t work)
{
    hdx_checker *checker = self->checker;
    if (!checker)
        return false;
    checker->work_left = work;
    json_array_clear(self->steps);
    self->values = 0;
    hdx_checker_begin(checker, bound);
    bool is_split;
    do {
        if (finds_shorter(self) || !hdx_checker_spend(checker, STEP_WORK + checker->window))
            return false;
        const bool floods = hdx_rule_flood(checker);
        is_split = !floods && !prove_by_blocks(self);
        if ((floods || is_split) &&
            !add_step(self, json_pack("{ss}", "rule", floods ? "flood" : "split")))
            return false;
        if (self->values > HDX_CERTIFICATE_MOST_VALUES - 20 ||
            !hdx_checker_has_room(checker, self->values * VALUE_BYTES) ||
            (is_split && checker->depth == HDX_CHECKER_MOST_DEPTH))
            return false;
    } while (hdx_checker_next_case(checker, bound, is_split));
    return checker->work_left >= 0;
}

/* A flood that is cut short has still proved the time that it has come to. */
static uint32_t bound_by_flood(hdx_checker *checker)
{
    checker->work_left = HDX_PROVER_MOST_WORK;
    hdx_checker_begin(checker, HDX_INFINITE);
    if (hdx_rule_flood(checker) || checker->count == 0)
        return HDX_CHECKER_MOST_MOVES;
    return checker->reached[checker->count - 1].time;
}

/* The solver's own bound if that can be proved, and otherwise the flood's. */
static bool prove_lower_bound(prover *self, uint32_t *lower, int64_t work)
{
    free(self->shorter);
    self->shorter = NULL;
    const uint32_t flooded = self->checker ? bound_by_flood(self->checker) : 0;
    if (*lower > flooded && *lower <= HDX_CHECKER_MOST_MOVES && prove_bound(self, *lower, work))
        return true;
    *lower = flooded;
    json_array_clear(self->steps);
    return add_step(self, json_pack("{ss}", "rule", "flood"));
}

static bool set(json_t *line, const char *member, json_t *value)
{
    return json_object_set_new(line, member, value) == 0;
}

/* The first releases can check a line whose rules they have, and refuse any other by its version.
 */
static bool set_proof(const prover *self, json_t *line)
{
    json_int_t version = 1;
    for (size_t i = 0; i < json_array_size(self->steps); i++) {
        const json_t *step = json_array_get(self->steps, i);
        if (hdx_step_is(step, "cuts", 2) || hdx_step_is(step, "residues", 0))
            version = 2;
    }
    return set(line, "version", json_integer(version)) &&
           set(line, "proof", json_incref(self->steps));
}

static bool fill_line(prover *self, json_t *line, const hdx_record *record, double promise,
                      int64_t work)
{
    const bool has_answer = record->answer != HDX_ANSWER_UNKNOWN;
    const bool is_exact = has_answer && (promise == HDX_PROMISE_EXACT || record->answer < 0);
    if (!set(line, "version", json_integer(1)) ||
        !set(line, "answer", has_answer ? json_integer(record->answer) : json_null()) ||
        /* A faulty solver's moves need not be text, and none will do as well to be rejected. */
        (record->upper != HDX_INFINITE && strspn(record->moves, "UDLR") == strlen(record->moves) &&
         !set(line, "moves", json_string(record->moves))))
        return false;
    const uint32_t bound = hdx_distance_of_answer(record->answer);
    if (has_answer && prove_bound(self, bound, is_exact ? work : work / LOWER_BOUND_SHARE))
        return set_proof(self, line);
    if (is_exact && self->shorter)
        return set(line, "shorter", json_string(self->shorter));
    uint32_t lower = is_exact ? 0 : record->lower;
    const char *reason = is_exact ? "unproved" : "inexact";
    return prove_lower_bound(self, &lower, work / LOWER_BOUND_SHARE) &&
           set(line, "uncertified", json_string(has_answer ? reason : "limit")) &&
           set(line, "lower", json_integer(lower)) && set_proof(self, line);
}

static hdx_stop stop_of(const prover *self, const json_t *line)
{
    if (!json_object_get(line, "uncertified"))
        return HDX_STOP_SOLVED;
    if (self->answerer.run.stopped)
        return self->answerer.run.record.stop;
    return !self->checker || self->checker->lacked_memory ? HDX_STOP_MEMORY_LIMIT : HDX_STOP_SOLVED;
}

json_t *hdx_prove(const hdx_puzzle *puzzle, const hdx_record *record, double promise,
                  hdx_prover_limits limits, hdx_stop *stop, hdx_error *error)
{
    prover self = {.steps = json_array()};
    /* Past a limit there is no checker, and the line proves a bound of 0. */
    const bool started =
        hdx_answerer_start(&self.answerer, puzzle, (hdx_limits){limits.seconds, limits.bytes, 0},
                           &self.why) ||
        self.why.kind == HDX_ERROR_INPUT;
    self.checker = self.answerer.checker;
    json_t *line = json_object();
    if (!started || !self.steps || !line ||
        !fill_line(&self, line, record, promise, HDX_MIN(limits.work, HDX_PROVER_MOST_WORK))) {
        json_decref(line);
        line = NULL;
        HDX_FAIL_MEMORY(error);
    }
    *stop = stop_of(&self, line);
    hdx_answerer_stop(&self.answerer);
    json_decref(self.steps);
    free(self.shorter);
    return line;
}
