#include "tests/support/testing.h"

#include "prove/questions.h"
#include "support/array.h"
#include "tests/support/forgery.h"
#include "tests/support/sample.h"
#include "verify/certificate.h"

static void no_false_claim_is_accepted(void **state)
{
    (void)state;
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    forgery_tally tally = {0};
    while (tally.puzzles < 1000)
        forge_certificates(random, &tally);
    assert_int_equal(tally.accepted, 0);
    assert_int_equal(tally.unproved, 0);
    for (forgery_kind kind = 0; kind < FORGERY_KINDS; kind++)
        assert_true(tally.tries[kind] > 1000);
    for (size_t rule = 0; rule < FORGERY_RULES; rule++)
        assert_true(tally.held[rule] > 0 && tally.failed[rule] > 0);
    gsl_rng_free(random);
}

/* Whether some way to go on from `at` is what the question asks for. `used` has a bit a cell. */
static bool can_be_laid(const hdx_question *question, uint32_t first, uint32_t at, uint64_t used,
                        uint32_t moves, uint32_t toll)
{
    toll = HDX_MIN(toll, question->cells[at].toll);
    if (at != first && question->cells[at].is_end)
        return moves >= question->least && moves + toll < question->bound;
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
        const uint32_t next = question->cells[at].beside[direction];
        if (next == HDX_NOWHERE)
            continue;
        if (!question->segment && next == first && moves + 1 >= question->least &&
            moves + 1 + toll < question->bound)
            return true;
        if (!(used >> next & 1) &&
            can_be_laid(question, first, next, used | UINT64_C(1) << next, moves + 1, toll))
            return true;
    }
    return false;
}

static bool exists(const hdx_question *question)
{
    for (uint32_t i = 0; i < question->count; i++) {
        const uint64_t bit = UINT64_C(1) << i;
        if ((!question->segment || question->cells[i].is_end) &&
            can_be_laid(question, i, i, question->segment ? bit : 2 * bit - 1, 0, HDX_INFINITE))
            return true;
    }
    return false;
}

typedef struct {
    gsl_rng *random;
    uint32_t asked[2][2]; /* of cycles and of paths, where none exists and where one does */
    uint32_t by_shares, by_residues, valid_cuts;
} question_tally;

/* Some of the numbers below `count`, and now and then one of them twice. */
static json_t *some_of(gsl_rng *random, uint32_t count, uint32_t per_cent)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++)
        if (sample_between(random, 1, 100) <= per_cent)
            for (uint32_t times = sample_between(random, 0, 60) ? 1 : 2; times > 0; times--)
                json_array_append_new(list, json_integer(i));
    return list;
}

/* A cut that no layout need obey would, with weight enough, rule out any question. */
static void offer_random_cuts(hdx_checker *checker, question_tally *tally)
{
    const hdx_question *question = &checker->question;
    gsl_rng *random = tally->random;
    json_t *edges = json_array();
    for (uint32_t i = 0; i < question->count; i++)
        for (uint32_t direction = HDX_DOWN; direction < HDX_DIRECTIONS; direction += 2)
            if (question->cells[i].beside[direction] != HDX_NOWHERE)
                json_array_append_new(edges, json_integer(HDX_FINE_SHARE / 2));
    for (uint32_t i = 0; i < 20; i++) {
        const bool is_subtour = i % 2;
        json_t *set = some_of(random, question->count, sample_between(random, 10, 150));
        json_t *detail = is_subtour
                             ? json_integer(sample_between(random, 0, question->count))
                             : some_of(random, (uint32_t)json_array_size(edges), i % 4 ? 4 : 0);
        const int weight = ((int)sample_between(random, 0, 120) - 20) * HDX_FINE_SHARE;
        json_t *cuts = json_pack("[{si so so}]", "weight", weight, "set", set,
                                 is_subtour ? "cell" : "edges", detail);
        assert_false(hdx_rule_shares(checker, HDX_FINE_SHARE, edges, cuts));
        tally->valid_cuts += strstr(checker->error->message, "the shares allow") != NULL;
        json_decref(cuts);
    }
    json_decref(edges);
}

static void try_question(hdx_answerer *answerer, question_tally *tally)
{
    hdx_checker *checker = answerer->checker;
    const hdx_question *question = &checker->question;
    if (question->count == 0 || question->count > 34)
        return;
    const bool truth = exists(question);
    tally->asked[question->segment > 0][truth]++;
    assert_int_equal(hdx_rule_sweep(checker, false), !truth);
    assert_int_equal(hdx_rule_sweep(checker, true), !truth);
    const bool by_residues = hdx_rule_residues(checker);
    assert_false(by_residues && truth);
    tally->by_residues += by_residues;
    if (truth)
        offer_random_cuts(checker, tally);
    const json_t *step = hdx_answer_question(answerer, true);
    assert_int_equal(step != NULL, !truth);
    tally->by_shares += json_object_get(step, "edges") != NULL;
}

static void answers_to_questions_agree_with_brute_force(void **state)
{
    (void)state;
    hdx_error error;
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    question_tally tally = {.random = random};
    for (int i = 0; i < 2400; i++) {
        const uint32_t length = sample_between(random, 4, 26);
        hdx_puzzle *puzzle = i >= 2000    ? sample_lattice(random, length)
                             : i % 4 == 0 ? sample_past_counting(random)
                             : i % 2      ? sample_chamber(random, length)
                                          : sample_scattered(random, 7, length);
        hdx_answerer answerer = {0};
        REQUIRE(hdx_answerer_start(&answerer, puzzle, (hdx_limits){0}, &error));
        hdx_checker *checker = answerer.checker;
        checker->work_left = HDX_CHECKER_MOST_WORK;
        const uint32_t bound = i >= 2000   ? checker->loop + sample_between(random, 0, 6)
                               : i % 4 > 1 ? sample_between(random, 1, 3 * length)
                                           : HDX_INFINITE;
        hdx_checker_begin(checker, bound);
        hdx_checker_forbid_waits(checker);
        const bool holds = checker->window > 1 && hdx_checker_flood(checker);
        for (uint32_t segment = 1; holds && segment < checker->window; segment++) {
            REQUIRE(hdx_ask_for_path(checker, segment, sample_between(random, 1, 4 * length)));
            try_question(&answerer, &tally);
        }
        for (uint32_t block = 1; holds && block < checker->count; block++) {
            REQUIRE(hdx_ask_for_cycle(checker, block));
            try_question(&answerer, &tally);
        }
        hdx_answerer_stop(&answerer);
        hdx_puzzle_free(puzzle);
    }
    for (int i = 0; i < 4; i++)
        assert_true(tally.asked[i / 2][i % 2] >= 10);
    assert_in_range(tally.by_shares, 5, UINT32_MAX);
    assert_in_range(tally.valid_cuts, 100, UINT32_MAX);
    assert_in_range(tally.by_residues, 10, UINT32_MAX);
    gsl_rng_free(random);
}

#define LINE(rest) "{'version':1," rest "}"
#define ANSWER(steps) LINE("'answer':4,'moves':'UULL','proof':[" steps "]")
#define FLOOD "{'rule':'flood'}"
#define SPLIT "{'rule':'split'},"

static const struct {
    const char *line;
    hdx_certificate_status status;
    const char *words;
} examples[] = {
    {ANSWER(FLOOD), HDX_CERTIFICATE_OK, "the fewest moves are 4"},
    {ANSWER(SPLIT SPLIT FLOOD "," FLOOD), HDX_CERTIFICATE_OK, "are 4"},
    {ANSWER("{'rule':'blocks','waits':[[1,3]]}"), HDX_CERTIFICATE_OK, "are 4"},
    {LINE("'answer':null,'uncertified':'limit','lower':3,'proof':[" FLOOD "]"),
     HDX_CERTIFICATE_UNCERTIFIED, "at least 3"},
    {LINE("'answer':null,'uncertified':'limit','lower':5,'proof':[" FLOOD "]"), 0, "on move 4"},
    {LINE("'answer':4,'moves':'UULL','uncertified':'ok','lower':4"), 0, "a reason"},
    {LINE("'answer':null,'moves':'UULL','proof':[" FLOOD "]"), 0, "a reason"},
    {LINE("'answer':-1,'proof':[" FLOOD "]"), 0, "step 1 (flood): the flood reaches the exit"},
    {LINE("'answer':6,'moves':'UULDLU','proof':[" FLOOD "]"), 0, "step 1 (flood)"},
    {LINE("'answer':6,'moves':'UULDLU','shorter':'UULL'"), 0, "a solution has 4 moves"},
    {LINE("'answer':2,'moves':'UU','proof':[" FLOOD "]"), 0, "not on the exit"},
    {LINE("'answer':2,'moves':'UULL','proof':[" FLOOD "]"), 0, "gives 4 moves"},
    {LINE("'answer':4294967300,'moves':'UULL','proof':[" FLOOD "]"), 0, "'answer' is not"},
    {LINE("'answer':4.0,'moves':'UULL','proof':[" FLOOD "]"), 0, "'answer' is not"},
    {LINE("'answer':-1,'answer':4,'moves':'UULL','proof':[" FLOOD "]"), 0, "not valid JSON"},
    {LINE("'answer':4,'moves':'UULL\\u0000','proof':[" FLOOD "]"), 0, "not valid JSON"},
    {"{'version':3,'answer':4,'moves':'UULL','proof':[" FLOOD "]}", 0, "version 1"},
    {"[]", 0, "version 1"},
    {ANSWER(""), 0, "step 1 (missing)"},
    {ANSWER(SPLIT SPLIT FLOOD), 0, "step 4 (missing)"},
    {ANSWER(FLOOD "," FLOOD), 0, "step 2: the argument has already ended"},
    {ANSWER("{'rule':'trust'}"), 0, "step 1: a flood"},
    {ANSWER("{'rule':'blocks','waits':[[2,9]]}"), 0, "wait 1 is not"},
    {ANSWER("{'rule':'blocks','waits':[[1,2]]}"), 0, "wait 1 is not"},
};

static void the_checker_works_out_the_window(void **state)
{
    (void)state;
    static const char *const snakes[] = {"1 5\n@..1.\n", "1 5\n@.12.\n", "1 5\n@.123\n",
                                         "1 5\n@1234\n"};
    static const uint32_t windows[][2] = {{1, 1}, {2, 2}, {3, 2}, {4, 3}};
    for (size_t i = 0; i < 2 * HDX_COUNT_OF(snakes); i++) {
        hdx_error error;
        hdx_puzzle *puzzle = puzzle_from_text(snakes[i / 2]);
        puzzle->rule = i % 2 ? HDX_RULE_FOLLOW : HDX_RULE_STRICT;
        hdx_checker *checker = hdx_checker_new(puzzle, (hdx_checker_limits){0}, &error);
        REQUIRE(checker);
        assert_int_equal(checker->window, windows[i / 2][i % 2]);
        hdx_checker_free(checker);
        hdx_puzzle_free(puzzle);
    }
}

static void a_line_is_judged_with_its_reason(void **state)
{
    (void)state;
    hdx_puzzle *puzzle = puzzle_from_text("3 3 2  3 3  3 2  0");
    for (size_t i = 0; i < HDX_COUNT_OF(examples); i++) {
        char text[200];
        const size_t size = strlen(examples[i].line);
        for (size_t at = 0; at < size; at++)
            text[at] = (char)(examples[i].line[at] == '\'' ? '"' : examples[i].line[at]);
        hdx_error error;
        hdx_certificate_verdict verdict;
        REQUIRE(hdx_certificate_check(puzzle, text, size, &verdict, &error));
        assert_contains(verdict.words.message, examples[i].words);
        assert_int_equal(verdict.status, examples[i].status);
    }
    hdx_puzzle_free(puzzle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_false_claim_is_accepted),
        cmocka_unit_test(answers_to_questions_agree_with_brute_force),
        cmocka_unit_test(the_checker_works_out_the_window),
        cmocka_unit_test(a_line_is_judged_with_its_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
