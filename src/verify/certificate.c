/* Reads a certificate, and holds each of its steps to its rule. */
#include "verify/certificate.h"

#include <inttypes.h>
#include <jansson.h>

#include "support/array.h"
#include "support/error.h"
#include "verify/rules.h"

typedef struct {
    hdx_checker *checker;
    int64_t version;
    json_t *steps;
    size_t taken;
    const char *rule; /* of the last step taken, once it is known */
} argument;

static const json_t *take_step(argument *self)
{
    self->rule = NULL;
    return json_array_get(self->steps, self->taken++);
}

static bool step_is(argument *self, const json_t *step, const char *rule, size_t members)
{
    if (!hdx_step_is(step, rule, members))
        return false;
    self->rule = rule;
    return true;
}

static bool answer_question(void *data)
{
    argument *self = data;
    hdx_checker *checker = self->checker;
    const size_t asker = self->taken;
    const json_t *step = take_step(self);
    const bool ok = hdx_check_answer(checker, step, self->version, &self->rule);
    if (!self->rule)
        HDX_FAIL(checker->error, "a step that answers a question must follow step %zu", asker);
    if (!ok && checker->error->kind == HDX_ERROR_INPUT) {
        const hdx_question *question = &checker->question;
        const hdx_cell at =
            hdx_checker_place(checker, question->segment ? checker->body[question->segment]
                                                         : question->cells[0].cell);
        hdx_error_append(checker->error, ", so a %s (%d,%d) is not ruled out",
                         question->segment ? "path to" : "cycle in the block of", at.row + 1,
                         at.col + 1);
    }
    return ok;
}

static bool check_blocks(argument *self, const json_t *waits)
{
    hdx_checker *checker = self->checker;
    hdx_checker_forbid_waits(checker);
    if (!json_is_array(waits))
        return HDX_FAIL(checker->error, "its waits are not a list");
    for (size_t i = 0; i < json_array_size(waits); i++) {
        const json_t *wait = json_array_get(waits, i);
        int64_t segment, time;
        if (json_array_size(wait) != 2 ||
            !hdx_read_integer(json_array_get(wait, 0), 1, checker->window - 1, &segment) ||
            !hdx_read_integer(json_array_get(wait, 1), hdx_release_time(checker, (uint32_t)segment),
                              HDX_CHECKER_MOST_MOVES, &time))
            return HDX_FAIL(checker->error, "wait %zu is not a segment and a move when it is free",
                            i + 1);
        checker->waits_until[segment] = (uint32_t)time;
    }
    return hdx_rule_blocks(checker, answer_question, self);
}

static bool check_case(argument *self, bool *is_split)
{
    hdx_checker *checker = self->checker;
    const json_t *step = take_step(self), *waits = json_object_get(step, "waits");
    if (step_is(self, step, "flood", 0))
        return hdx_rule_flood(checker);
    if (waits && step_is(self, step, "blocks", 1))
        return check_blocks(self, waits);
    *is_split = step_is(self, step, "split", 0);
    if (!*is_split)
        return HDX_FAIL(checker->error, "a flood, blocks or a split must come here");
    if (checker->distance[checker->body[0]] == 0)
        return HDX_FAIL(checker->error, "the head is on the exit after move %" PRIu32,
                        checker->depth);
    return checker->depth < HDX_CHECKER_MOST_DEPTH ||
           HDX_FAIL(checker->error, "the splits go too deep");
}

/* Whether the steps show that no solution has fewer than `bound` moves. */
static bool check_steps(hdx_checker *checker, int64_t version, json_t *steps, uint32_t bound)
{
    argument self = {checker, version, steps, 0, NULL};
    bool ok, is_split;
    hdx_checker_begin(checker, bound);
    do {
        is_split = false;
        ok = check_case(&self, &is_split) && hdx_checker_spend(checker, checker->window);
    } while (ok && hdx_checker_next_case(checker, bound, is_split));
    if (ok && self.taken < json_array_size(steps)) {
        take_step(&self);
        ok = HDX_FAIL(checker->error, "the argument has already ended");
    }
    if (!ok && checker->error->kind == HDX_ERROR_INPUT) {
        const hdx_error cause = *checker->error;
        HDX_FAIL(checker->error, "step %zu", self.taken);
        if (self.rule || self.taken > json_array_size(steps))
            hdx_error_append(checker->error, " (%s)", self.rule ? self.rule : "missing");
        hdx_error_append(checker->error, ": %s", cause.message);
    }
    return ok;
}

/* Gives the number of moves in a member, which is HDX_INFINITE if it is absent. */
static bool check_moves(hdx_checker *checker, const json_t *line, const char *member,
                        uint32_t *count)
{
    const json_t *moves = json_object_get(line, member);
    *count = moves ? (uint32_t)json_string_length(moves) : HDX_INFINITE;
    if (!moves)
        return true;
    if (!json_is_string(moves))
        return HDX_FAIL(checker->error, "'%s' is not text", member);
    hdx_error cause;
    return hdx_checker_spend(checker, (uint64_t)*count * (1 + checker->window / 32)) &&
           (hdx_replay(checker->puzzle, json_string_value(moves), &cause) ||
            HDX_FAIL(checker->error, "in '%s', %s", member, cause.message));
}

static const char *words_of_reason(const json_t *reason, bool has_answer)
{
    if (!has_answer)
        return hdx_is_text(reason, "limit") ? "the solver stopped without an answer" : NULL;
    if (hdx_is_text(reason, "inexact"))
        return "the solver does not promise the fewest moves";
    return hdx_is_text(reason, "unproved") ? "no argument was found within the prover's limits"
                                           : NULL;
}

static bool check_line(hdx_checker *checker, const json_t *line, hdx_certificate_verdict *verdict)
{
    hdx_error *words = checker->error;
    const bool has_answer = !json_is_null(json_object_get(line, "answer"));
    const json_t *reason = json_object_get(line, "uncertified");
    int64_t version, answer = HDX_ANSWER_UNKNOWN, lower;
    uint32_t moves, shorter;
    if (!hdx_read_integer(json_object_get(line, "version"), 1, HDX_CERTIFICATE_VERSION, &version))
        return HDX_FAIL(words, "it is not a certificate of version 1 to %d",
                        HDX_CERTIFICATE_VERSION);
    if (has_answer &&
        !hdx_read_integer(json_object_get(line, "answer"), -1, HDX_CHECKER_MOST_MOVES, &answer))
        return HDX_FAIL(words, "'answer' is not a number of moves, -1 or null");
    if (!check_moves(checker, line, "moves", &moves) ||
        !check_moves(checker, line, "shorter", &shorter))
        return false;
    if (has_answer && moves != hdx_distance_of_answer(answer))
        return HDX_FAIL(words, "the answer is %" PRId64 ", but it gives %" PRIu32 " moves", answer,
                        moves == HDX_INFINITE ? 0 : moves);
    if (has_answer && shorter < moves)
        return HDX_FAIL(words, "the answer is %" PRId64 ", but a solution has %" PRIu32 " moves",
                        answer, shorter);

    lower = answer;
    if ((reason || !has_answer) && !words_of_reason(reason, has_answer))
        return HDX_FAIL(words, "'uncertified' does not give a reason that fits the answer");
    if (reason &&
        !hdx_read_integer(json_object_get(line, "lower"), 0, HDX_CHECKER_MOST_MOVES, &lower))
        return HDX_FAIL(words, "'lower' is not a number of moves");
    verdict->lower = hdx_distance_of_answer(lower);
    if (!check_steps(checker, version, json_object_get(line, "proof"), verdict->lower))
        return false;

    verdict->status = reason ? HDX_CERTIFICATE_UNCERTIFIED : HDX_CERTIFICATE_OK;
    if (!reason && answer < 0)
        HDX_FAIL(words, "there is no way to the exit");
    else if (!reason)
        HDX_FAIL(words, "the fewest moves are %" PRId64, answer);
    else
        HDX_FAIL(words, "%s; proved: at least %" PRId64, words_of_reason(reason, has_answer),
                 lower);
    if (reason && moves != HDX_INFINITE)
        hdx_error_append(words, " and at most %" PRIu32, moves);
    return true;
}

/* The values are counted first, since each may take a hundred times the memory of its text. */
static json_t *parse(const char *text, size_t size, hdx_error *error)
{
    size_t values = 0;
    for (size_t i = 0; i < size; i++)
        values += text[i] == ',' || text[i] == '[' || text[i] == '{';
    if (size > HDX_CERTIFICATE_MOST_BYTES || values > HDX_CERTIFICATE_MOST_VALUES) {
        HDX_FAIL(error, "the line is too large");
        return NULL;
    }
    json_error_t fault;
    json_t *line = json_loadb(text, size, JSON_REJECT_DUPLICATES, &fault);
    if (!line && json_error_code(&fault) == json_error_out_of_memory)
        HDX_FAIL_MEMORY(error);
    else if (!line)
        HDX_FAIL(error, "the line is not valid JSON, at byte %d", fault.position);
    return line;
}

bool hdx_certificate_check(const hdx_puzzle *puzzle, const char *text, size_t size,
                           hdx_certificate_verdict *verdict, hdx_error *error)
{
    *verdict = (hdx_certificate_verdict){.status = HDX_CERTIFICATE_REJECTED};
    json_t *line = parse(text, size, &verdict->words);
    hdx_checker *checker =
        line ? hdx_checker_new(puzzle, (hdx_checker_limits){.work = HDX_CHECKER_MOST_WORK},
                               &verdict->words)
             : NULL;
    if (!checker || !check_line(checker, line, verdict))
        verdict->lower = 0;
    hdx_checker_free(checker);
    json_decref(line);
    return verdict->words.kind != HDX_ERROR_SYSTEM || HDX_FAIL_MEMORY(error);
}
