#include "tests/support/forgery.h"

#include <string.h>

#include "prove/prove.h"
#include "solvers/catalog.h"
#include "support/array.h"
#include "tests/support/sample.h"
#include "verify/certificate.h"

enum {
    MOST_STATES = 20000,
    MUTANTS = 12,
};

const char *const forgery_kind_names[] = {"changed answer", "mutated step", "removed stones",
                                          "misled prover"};
const char *const forgery_rule_names[] = {"flood", "blocks", "shares", "sweep", "split"};

typedef struct {
    gsl_rng *random;
    forgery_tally *tally;
    hdx_solver *bfs;
    hdx_puzzle *puzzle;
    uint32_t truth;
} forger;

static uint32_t draw(const forger *self, size_t count)
{
    return count ? sample_between(self->random, 0, (uint32_t)count - 1) : 0;
}

/* NULL where there are too many states. */
static const hdx_record *find_truth(forger *self)
{
    const hdx_record *record = hdx_solver_run(self->bfs, self->puzzle);
    self->truth = record->upper;
    return record->answer == HDX_ANSWER_UNKNOWN ? NULL : record;
}

/* Takes over the line. `is_false` is what plain search says of its claim. */
static hdx_certificate_status submit(forger *self, json_t *line, bool is_false, forgery_kind kind)
{
    hdx_error error;
    hdx_certificate_verdict verdict;
    char *text = json_dumps(line, JSON_COMPACT);
    if (!text || !hdx_certificate_check(self->puzzle, text, strlen(text), &verdict, &error))
        abort();
    const bool stands = verdict.status != HDX_CERTIFICATE_REJECTED;
    self->tally->tries[kind] += is_false;
    if (stands && (is_false || verdict.lower > self->truth)) {
        self->tally->accepted++;
        (void)fprintf(stderr, "accepted: %s\n", text);
        (void)hdx_write_puzzle(stderr, HDX_FORMAT_JSONL, self->puzzle, &error);
    }
    for (size_t rule = 0; rule < FORGERY_RULES; rule++) {
        char named[16];
        (void)snprintf(named, sizeof named, "(%s)", forgery_rule_names[rule]);
        self->tally->held[rule] += stands && strstr(text, forgery_rule_names[rule]);
        self->tally->failed[rule] += is_false && strstr(verdict.words.message, named);
    }
    free(text);
    json_decref(line);
    return verdict.status;
}

/* A bare lower bound needs no moves, so that nothing but the steps can give it away. */
static void submit_bound(forger *self, json_t *steps, uint32_t bound, forgery_kind kind)
{
    json_t *line = bound == HDX_INFINITE
                       ? json_pack("{si si so}", "version", 2, "answer", -1, "proof", steps)
                       : json_pack("{si sn ss si so}", "version", 2, "answer", "uncertified",
                                   "limit", "lower", (int)bound, "proof", steps);
    submit(self, line, bound > self->truth, kind);
}

static json_t *random_wait(const forger *self)
{
    const uint32_t window = hdx_puzzle_window(self->puzzle);
    const uint32_t segment = 1 + draw(self, window - 1);
    return json_pack("[ii]", (int)segment, (int)(window + 1 - segment + draw(self, 7)));
}

static json_t *random_step(const forger *self)
{
    switch (draw(self, 7)) {
    case 0:
        return json_pack("{ss}", "rule", "flood");
    case 1:
        return json_pack("{ss}", "rule", "split");
    case 2:
        return json_pack("{ss s[]}", "rule", "blocks", "waits");
    case 3:
        return json_pack("{ss s[o]}", "rule", "blocks", "waits", random_wait(self));
    case 4:
        return json_pack("{ss}", "rule", "residues");
    default:
        return json_pack("{ss ss}", "rule", "sweep", "by", draw(self, 2) ? "rows" : "columns");
    }
}

static void mutate(const forger *self, json_t *steps)
{
    const size_t at = draw(self, json_array_size(steps));
    json_t *waits = json_object_get(json_array_get(steps, at), "waits");
    json_t *edges = json_object_get(json_array_get(steps, at), "edges");
    const uint32_t kind = draw(self, 8);
    if (edges && kind < 6)
        json_array_set_new(edges, draw(self, json_array_size(edges)),
                           json_integer((json_int_t)draw(self, 4000) - 1500));
    else if (waits && kind < 2)
        json_array_append_new(waits, random_wait(self));
    else if (waits && kind == 2)
        json_array_remove(waits, draw(self, json_array_size(waits)));
    else if (kind == 3)
        json_array_remove(steps, at);
    else if (kind == 4)
        json_array_set_new(steps, at, random_step(self));
    else if (kind == 5)
        json_array_insert_new(steps, at, json_pack("{ss}", "rule", "split"));
    else
        json_array_insert_new(steps, at + 1, random_step(self));
}

/* One in four makes a true claim, to show that the mutants' rules can also hold. */
static void submit_mutants(forger *self, const json_t *line, forgery_kind kind)
{
    for (uint32_t i = 0; i < MUTANTS; i++) {
        json_t *steps = json_deep_copy(json_object_get(line, "proof"));
        for (uint32_t changes = 1 + draw(self, 3); changes > 0; changes--)
            mutate(self, steps);
        const uint32_t bounds[] = {self->truth, self->truth + 1, self->truth + 1 + draw(self, 8),
                                   HDX_INFINITE};
        submit_bound(self, steps, self->truth == HDX_INFINITE ? HDX_INFINITE : bounds[i % 4], kind);
    }
}

static void change_answer(forger *self, const json_t *line)
{
    const json_int_t truth = hdx_answer_of_distance(self->truth);
    const json_int_t answers[] = {truth - 2, truth + 1, truth + 2, -1, draw(self, 60)};
    for (size_t i = 0; i < HDX_COUNT_OF(answers); i++) {
        json_t *changed = json_deep_copy(line);
        json_object_set_new(changed, "answer", json_integer(answers[i]));
        if (answers[i] == -1)
            json_object_del(changed, "moves");
        submit(self, changed, answers[i] != truth, FORGERY_ANSWER);
    }
}

static json_t *prove(const forger *self, const hdx_record *record)
{
    hdx_error error;
    hdx_stop stop;
    json_t *line = hdx_prove(self->puzzle, record, HDX_PROMISE_EXACT,
                             (hdx_prover_limits){.work = 3000000}, &stop, &error);
    if (!line)
        abort();
    return line;
}

/* The prover looks for steps with the checker's own rules, so it finds any gap that is in reach. */
static void mislead_prover(forger *self)
{
    if (self->truth == HDX_INFINITE)
        return;
    hdx_record record = hdx_record_of_stop(HDX_STOP_TIME_LIMIT, NULL);
    record.lower = self->truth + 1;
    submit(self, prove(self, &record), false, FORGERY_PROVER);
    record.answer = HDX_ANSWER_UNSOLVABLE;
    submit(self, prove(self, &record), false, FORGERY_PROVER);
    self->tally->tries[FORGERY_PROVER] += 2;
}

/* Replaces the puzzle by one with a random cell changed, unless it is so already or is the snake's.
 */
static bool set_a_stone(gsl_rng *random, hdx_puzzle **puzzle, bool stone)
{
    hdx_puzzle *old = *puzzle;
    hdx_cell cell = {.row = (int32_t)sample_between(random, 0, (uint32_t)old->board->rows - 1)};
    cell.col = (int32_t)sample_between(random, 0, (uint32_t)old->board->cols - 1);
    if (hdx_board_has_stone(old->board, cell) == stone ||
        hdx_cell_index(old->snake, old->length, cell) < old->length)
        return false;
    hdx_error error;
    hdx_board *board = hdx_board_clone(old->board, &error);
    if (!board)
        abort();
    hdx_board_set_stone(board, cell, stone);
    *puzzle = hdx_puzzle_on_board(board, old->snake, old->length, old->exit, old->rule, &error);
    if (!*puzzle)
        abort();
    hdx_board_release(board);
    hdx_puzzle_free(old);
    return true;
}

static bool note_question(void *data)
{
    *(bool *)data = true;
    return false;
}

/* Adds stones until counting colours leaves a question, and a sweep says no. */
hdx_puzzle *sample_past_counting(gsl_rng *random)
{
    for (;;) {
        hdx_puzzle *puzzle = sample_chamber(random, sample_between(random, 10, 26));
        for (uint32_t tries = 0; tries < 200; tries++) {
            if (!set_a_stone(random, &puzzle, true))
                continue;
            hdx_error error;
            hdx_checker *checker =
                hdx_checker_new(puzzle, (hdx_checker_limits){.work = INT64_MAX}, &error);
            if (!checker)
                abort();
            hdx_checker_begin(checker, HDX_INFINITE);
            hdx_checker_forbid_waits(checker);
            bool is_asked = false;
            (void)hdx_rule_blocks(checker, note_question, &is_asked);
            const bool is_hard = is_asked && hdx_rule_sweep(checker, true);
            hdx_checker_free(checker);
            if (is_hard)
                return puzzle;
            if (!is_asked)
                break;
        }
        hdx_puzzle_free(puzzle);
    }
}

struct offer {
    const forger *forger;
    hdx_checker *checker;
    json_t *steps;
};

static bool add_guessed_shares(void *data)
{
    const struct offer *offer = data;
    const hdx_question *question = &offer->checker->question;
    json_t *edges = json_array();
    for (uint32_t i = 0; i < question->count; i++)
        for (uint32_t direction = HDX_DOWN; direction < HDX_DIRECTIONS; direction += 2)
            if (question->cells[i].beside[direction] != HDX_NOWHERE)
                json_array_append_new(
                    edges, json_integer(question->cells[i].cell % 2 * HDX_WHOLE_SHARE +
                                        draw(offer->forger, 3) * draw(offer->forger, 300)));
    return !json_array_append_new(offer->steps,
                                  json_pack("{ss so}", "rule", "shares", "edges", edges));
}

/* Answers each question with the right number of shares, near those that count one colour. */
static void submit_guessed_shares(forger *self)
{
    hdx_error error;
    struct offer offer = {
        self, hdx_checker_new(self->puzzle, (hdx_checker_limits){.work = INT64_MAX}, &error),
        json_pack("[{ss s[]}]", "rule", "blocks", "waits")};
    if (!offer.checker)
        abort();
    hdx_checker_begin(offer.checker, self->truth + 1);
    hdx_checker_forbid_waits(offer.checker);
    (void)hdx_rule_blocks(offer.checker, add_guessed_shares, &offer);
    hdx_checker_free(offer.checker);
    submit_bound(self, offer.steps, self->truth + 1, FORGERY_STEP);
}

static void remove_stones(forger *self, const json_t *line)
{
    const uint32_t before = self->truth;
    for (uint32_t tries = 0; tries < 100 && self->truth == before; tries++)
        if (set_a_stone(self->random, &self->puzzle, false) && !find_truth(self))
            return;
    if (self->truth == before)
        return;
    submit(self, json_deep_copy(line), true, FORGERY_STONES);
    submit_guessed_shares(self);
    submit_bound(self, json_deep_copy(json_object_get(line, "proof")), self->truth + 1,
                 FORGERY_STONES);
    submit_mutants(self, line, FORGERY_STONES);
    mislead_prover(self);
}

void forge_certificates(gsl_rng *random, forgery_tally *tally)
{
    hdx_error error;
    forger self = {random, tally, hdx_solver_new(NULL, "bfs", &error), NULL, 0};
    if (!self.bfs)
        abort();
    hdx_solver_set_limits(self.bfs, (hdx_limits){.expansions = MOST_STATES});
    const uint32_t kind = draw(&self, 8), length = 1 + draw(&self, 26);
    self.puzzle = kind < 1   ? sample_past_counting(random)
                  : kind < 4 ? sample_chamber(random, HDX_MAX(length, 4))
                  : kind < 7 ? sample_scattered(random, 7, length)
                             : sample_packed(random, HDX_MAX(length, 10));
    const hdx_record *record = find_truth(&self);
    if (record) {
        json_t *line = prove(&self, record);
        tally->puzzles++;
        tally->unproved +=
            submit(&self, json_incref(line), false, FORGERY_ANSWER) != HDX_CERTIFICATE_OK;
        if (!json_object_get(line, "uncertified")) {
            change_answer(&self, line);
            submit_mutants(&self, line, FORGERY_STEP);
            mislead_prover(&self);
            remove_stones(&self, line);
        }
        json_decref(line);
    }
    hdx_puzzle_free(self.puzzle);
    hdx_solver_free(self.bfs);
}
