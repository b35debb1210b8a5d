#include "tests/support/testing.h"

#include "bench/validate/validator.h"
#include "support/array.h"

#define NONE NO_ANSWER
#define INF NO_SOLUTION
// clang-format off
#define SAYS(answer) {"word", 1, false, answer, 0, INF, 0}
#define SHOWS(answer) {"shown", 1, false, answer, 0, answer, 0}
#define WITHIN(factor, answer) {"inexact", factor, false, answer, 0, answer, 0}
#define BOUND(lower) {"stopped", 1, false, NONE, lower, INF, 0}
// clang-format on

typedef struct {
    claim claims[2];
    double proven;   /* by a plain search */
    double solution; /* that a reference found */
    double unconfirmed_lower;
    double stored;
    const char *standings; /* of the two and the stored one: silent ' ', confirmed, not refuted,
                              disputed, refuted 'x' */
} example;

static const example examples[] = {
    {{SAYS(4), BOUND(0)}, 4, 4, 0, NONE, "c  "},
    {{SAYS(INF), SAYS(4)}, INF, INF, 0, INF, "cxc"},
    /* Agreement, a stored answer and auto's word confirm nothing. */
    {{SAYS(8), SHOWS(8)}, 4, INF, 8, 8, "nnn"},
    {{SAYS(INF), SAYS(INF)}, 4, INF, INF, INF, "nnn"},
    /* Moves refute whoever claims more, however many they are. */
    {{SAYS(INF), SHOWS(8)}, 4, INF, 0, INF, "xnx"},
    {{SAYS(10), SAYS(10)}, 4, 8, 8, NONE, "xx "},
    {{SHOWS(6), BOUND(8)}, 4, INF, 8, NONE, "nx "},
    /* Only a plain search refutes a claim of less. */
    {{SAYS(2), SHOWS(8)}, 4, INF, 0, NONE, "xn "},
    {{SAYS(6), SHOWS(8)}, 4, INF, 0, NONE, "dd "},
    {{SAYS(6), BOUND(0)}, 4, 8, 8, NONE, "d  "},
    {{SAYS(6), BOUND(0)}, 4, INF, 0, 8, "d d"},
    {{SAYS(6), SAYS(INF)}, 4, INF, 0, NONE, "dd "},
    /* Each is held to its promise, and to no more. */
    {{WITHIN(1.5, 6), WITHIN(1.5, 8)}, 4, 4, 0, 4, "cxc"},
    {{WITHIN(1.1, 110), WITHIN(1.1, 112)}, 100, 100, 0, NONE, "cx "},
    {{WITHIN(INFINITY, 90), WITHIN(2, 90)}, 4, INF, 0, NONE, "cn "},
};

static void evidence_decides(void **state)
{
    (void)state;
    hdx_puzzle *puzzle = puzzle_from_text("3 3 2  3 3  3 2  0");
    for (size_t i = 0; i < HDX_COUNT_OF(examples); i++) {
        example given = examples[i];
        evidence known = {
            .lower = given.proven,
            .upper = HDX_MIN(given.solution, HDX_MIN(given.claims[0].upper, given.claims[1].upper)),
            .unconfirmed_lower = (float)given.unconfirmed_lower};
        puzzle->expected = answer_of_cost(given.stored);
        validation v = validation_new(problem_default(), puzzle, &known, given.claims, 2);
        validate_as_known(&v);
        const char *const letters = " cndx";
        const char found[] = {letters[v.claims[0].standing], letters[v.claims[1].standing],
                              letters[v.stored.standing], '\0'};
        if (strcmp(found, given.standings) != 0)
            fail_msg("example %zu: '%s', not '%s'", i, found, given.standings);
    }
    hdx_puzzle_free(puzzle);
}

static void moves_outrank_a_search(void **state)
{
    (void)state;
    hdx_error error;
    evidence known = NO_EVIDENCE;
    run_result run = result_of_stop(HDX_STOP_TIME_LIMIT, NULL);
    run.lower = 6;
    REQUIRE(evidence_add(&known, &run, HDX_PROOF_NONE, &error));
    assert_true(known.lower == NO_BOUND);
    REQUIRE(evidence_add(&known, &run, HDX_PROOF_ASTAR, &error));
    assert_int_equal(known.lower, 6);
    run.upper = 4;
    run.solution = "UULL";
    REQUIRE(evidence_add(&known, &run, HDX_PROOF_ASTAR, &error));
    assert_true(known.lower == NO_BOUND && known.upper == 4 && known.proof == HDX_PROOF_NONE);
    assert_string_equal(known.solution, "UULL");
    evidence_free(&known);
}

static validation_effort effort_spent_on(double answer, claim_standing wanted)
{
    hdx_error error;
    validator judge;
    hdx_puzzle *puzzle = puzzle_from_text("3 3 2  3 3  3 2  0");
    evidence known = NO_EVIDENCE;
    claim said = SAYS(answer);
    validation v = validation_new(problem_default(), puzzle, &known, &said, 1);
    REQUIRE(validator_start(&judge, problem_default(), VALIDATOR_EXPANSIONS, &error) &&
            validate(&judge, &v, &error));
    assert_int_equal(said.standing, wanted);
    const validation_effort spent = known.effort;
    evidence_free(&known);
    validator_free(&judge);
    hdx_puzzle_free(puzzle);
    return spent;
}

static void it_searches_no_more_than_the_claims_need(void **state)
{
    (void)state;
    assert_int_equal(effort_spent_on(NONE, STANDING_SILENT), EFFORT_NONE);
    assert_int_equal(effort_spent_on(4, STANDING_CONFIRMED), EFFORT_BRIEF);
    assert_int_equal(effort_spent_on(6, STANDING_REFUTED), EFFORT_BRIEF);
    /* Nobody is accused on A*'s word where bfs can be asked. */
    assert_int_equal(effort_spent_on(2, STANDING_REFUTED), EFFORT_USUAL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(evidence_decides),
        cmocka_unit_test(moves_outrank_a_search),
        cmocka_unit_test(it_searches_no_more_than_the_claims_need),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
