/* Every solver, heuristic and option, held against the naive search. */
#include "solvers/catalog.h"
#include "support/array.h"
#include "tests/support/naive.h"
#include "tests/support/sample.h"
#include "tests/support/testing.h"

enum {
    MOST_SOLVERS = 96,
};

typedef struct {
    gsl_rng *random;
    size_t count;
    char specs[MOST_SOLVERS][80];
    hdx_solver *solvers[MOST_SOLVERS];
    uint32_t solved;
    uint32_t unsolvable;
} field;

static void enter(field *all, const char *start, const char *option, const char *value)
{
    REQUIRE(all->count < MOST_SOLVERS);
    char *spec = all->specs[all->count];
    (void)snprintf(spec, sizeof all->specs[0], "%s%s%s%s", start, option, *option ? "=" : "",
                   value);
    hdx_error error;
    REQUIRE(all->solvers[all->count++] = hdx_solver_new(NULL, spec, &error));
}

static int set_up(void **state)
{
    field *all = *state = calloc(1, sizeof *all);
    REQUIRE(all);
    all->random = gsl_rng_alloc(gsl_rng_mt19937);
    for (size_t i = 0; hdx_solver_at(NULL, i); i++)
        enter(all, hdx_solver_at(NULL, i)->name, "", "");
    for (size_t i = 0; hdx_heuristic_at(NULL, i); i++) {
        enter(all, "astar:", "heuristic", hdx_heuristic_at(NULL, i)->name);
        enter(all, "astar:forget=on,bound=on,", "heuristic", hdx_heuristic_at(NULL, i)->name);
    }
    static const char *const inexact[] = {"astar:weight=1.1,",
                                          "astar:weight=3,bound=on,ties=fifo,",
                                          "greedy:forget=on,",
                                          "greedy:reopen=on,",
                                          "astar:weight=1.3,reopen=off,",
                                          "astar:weight=2,reopen=off,bound=on,",
                                          "focal:weight=1,",
                                          "focal:weight=1.2,bound=on,",
                                          "beam:width=1,",
                                          "beam:width=3,",
                                          "anytime:weight=100,",
                                          "anytime:bound=on,"};
    for (size_t i = 0; i < HDX_COUNT_OF(inexact); i++) {
        enter(all, inexact[i], "heuristic", "manhattan");
        enter(all, inexact[i], "heuristic", "turn");
    }
    /* With so little work for a round, the search and the bounds take many turns. */
    enter(all, "auto:probe=off,", "budget", "1");
    enter(all, "anytime:heuristic=turn,bound=sweep,", "budget", "1");
    const hdx_option *option;
    for (size_t i = 0; (option = hdx_option_at(i)); i++)
        for (size_t k = 0; option->choices && option->choices[k]; k++)
            enter(all, "astar:heuristic=turn,", option->name, option->choices[k]);
    return 0;
}

static int tear_down(void **state)
{
    field *all = *state;
    for (size_t i = 0; i < all->count; i++)
        hdx_solver_free(all->solvers[i]);
    gsl_rng_free(all->random);
    free(all);
    return 0;
}

static bool is_beam(const char *spec)
{
    return strncmp(spec, "beam", 4) == 0;
}

/* Only a beam may end with no answer. */
static bool keeps_promise(const hdx_result *result, double promise, int64_t answer, bool beam)
{
    const uint32_t truth = answer < 0 ? HDX_INFINITE : (uint32_t)answer;
    if (result->lower > truth || result->upper < truth)
        return false;
    if (answer_of(result) == HDX_ANSWER_UNKNOWN)
        return beam && result->upper == HDX_INFINITE && result->lower != HDX_INFINITE;
    if (answer_of(result) < 0)
        return answer < 0 && result->lower == HDX_INFINITE;
    return answer_of(result) == result->upper &&
           hdx_least_optimum(result->upper, promise) <= result->lower;
}

static void hold_against_naive(field *all, hdx_puzzle *puzzle)
{
    const int64_t answer = naive_answer(puzzle, 4000);
    all->solved += answer >= 0;
    all->unsolvable += answer == HDX_ANSWER_UNSOLVABLE;
    for (size_t i = 0; i < all->count && answer != HDX_ANSWER_UNKNOWN; i++) {
        hdx_error error;
        const hdx_result *result = hdx_solve(all->solvers[i], puzzle);
        if (!keeps_promise(result, hdx_solver_promise(all->solvers[i]), answer,
                           is_beam(all->specs[i])) ||
            (result->upper != HDX_INFINITE && (strlen(result->moves) != result->upper ||
                                               !hdx_replay(puzzle, result->moves, &error)))) {
            (void)hdx_write_puzzle(stderr, HDX_FORMAT_JSONL, puzzle, &error);
            fail_msg("%s gave '%s' where the answer is %d", all->specs[i], result->moves,
                     (int)answer);
        }
        const uint64_t *counters = result->counters;
        assert_true(counters[HDX_DUPLICATES] + counters[HDX_PRUNED] <= counters[HDX_GENERATED]);
        assert_true(counters[HDX_GENERATED] <= 4 * counters[HDX_EXPANDED]);
    }
    hdx_puzzle_free(puzzle);
}

static void scattered_puzzles(void **state)
{
    field *all = *state;
    for (uint32_t i = 0; i < 1200; i++)
        hold_against_naive(all, sample_scattered(all->random, 8, 1 + i % 16));
    assert_true(all->solved > 500 && all->unsolvable > 200);
}

static void boards_on_each_side_of_the_probes_limit(void **state)
{
    field *all = *state;
    for (uint32_t i = 0; i < 200; i++)
        hold_against_naive(all, sample_scattered(all->random, 34, 1 + i % 3));
    assert_true(all->solved > 100);
}

static void chambers(void **state)
{
    field *all = *state;
    for (uint32_t i = 0; i < 600; i++)
        hold_against_naive(all, sample_chamber(all->random, 4 + i % 18));
    assert_true(all->solved > 150 && all->unsolvable > 150);
}

/* A key takes one more word after a window of 15, 47, 79 and so on. Under the follow rule the
 * window is one less than the length. */
static void lengths_around_every_word_boundary(void **state)
{
    field *all = *state;
    for (uint32_t boundary = 15; boundary < HDX_MAX_LENGTH; boundary += 32)
        for (uint32_t i = 0; i < (boundary < 100 ? 45 : 3); i++)
            hold_against_naive(all, sample_packed(all->random, boundary + i % 3));
    hold_against_naive(all, sample_packed(all->random, HDX_MAX_LENGTH));
    assert_in_range(all->solved, 60, 300);
    assert_in_range(all->unsolvable, 5, 300);
}

static void counters_depend_on_the_puzzle_alone(void **state)
{
    field *all = *state;
    for (uint32_t round = 0; round < 30; round++) {
        hdx_puzzle *puzzle = sample_chamber(all->random, sample_between(all->random, 4, 16));
        for (size_t i = 0; i < all->count; i++) {
            hdx_error error;
            hdx_solver *fresh = hdx_solver_new(NULL, all->specs[i], &error);
            const hdx_result *wanted = hdx_solve(fresh, puzzle);
            const hdx_result *result = hdx_solve(all->solvers[i], puzzle);
            assert_memory_equal(result->counters, wanted->counters, sizeof wanted->counters);
            assert_string_equal(result->moves, wanted->moves);
            hdx_solver_free(fresh);
        }
        hdx_puzzle_free(puzzle);
    }
}

static void check_limited(hdx_solver *solver, const hdx_puzzle *puzzle, hdx_limits limits,
                          uint32_t truth, uint32_t *stopped)
{
    hdx_solver_set_limits(solver, limits);
    const hdx_result *result = hdx_solve(solver, puzzle);
    assert_true(result->lower <= truth && truth <= result->upper);
    hdx_error error;
    assert_true(result->upper == HDX_INFINITE || hdx_replay(puzzle, result->moves, &error));
    if (limits.expansions)
        assert_true(result->counters[HDX_EXPANDED] <= limits.expansions);
    else
        assert_true(result->counters[HDX_PEAK_BYTES] <= limits.bytes);
    if (answer_of(result) == HDX_ANSWER_UNKNOWN && !strstr(hdx_result_reason(result), "beam")) {
        assert_int_equal(result->outcome, limits.bytes ? HDX_MEMORY_LIMIT : HDX_EXPANSION_LIMIT);
        ++*stopped;
    }
}

/* Small memory limits make each allocation in turn the one that fails. */
static void a_limit_leaves_true_bounds(void **state)
{
    field *all = *state;
    uint32_t stopped = 0;
    for (uint32_t round = 0; round < 300; round++) {
        hdx_puzzle *puzzle = sample_chamber(all->random, sample_between(all->random, 6, 20));
        const int64_t answer = naive_answer(puzzle, 4000);
        for (size_t i = 0; i < all->count && answer != HDX_ANSWER_UNKNOWN; i++) {
            const uint32_t truth = answer < 0 ? HDX_INFINITE : (uint32_t)answer;
            check_limited(all->solvers[i], puzzle, (hdx_limits){.expansions = 1 + round % 30},
                          truth, &stopped);
            check_limited(all->solvers[i], puzzle, (hdx_limits){.bytes = 1 + 40 * round}, truth,
                          &stopped);
        }
        hdx_puzzle_free(puzzle);
    }
    assert_true(stopped > 3000);
}

static uint64_t counter_of(const char *spec, const char *text, hdx_counter counter)
{
    hdx_error error;
    hdx_solver *solver = hdx_solver_new(NULL, spec, &error);
    hdx_puzzle *puzzle = puzzle_from_text(text);
    const uint64_t value = hdx_solve(solver, puzzle)->counters[counter];
    hdx_puzzle_free(puzzle);
    hdx_solver_free(solver);
    return value;
}

static void counters_mean_what_they_say(void **state)
{
    (void)state;
    /* The start and the cell to its left are expanded. */
    const char *line = "1 5\n@.1..\n";
    assert_int_equal(counter_of("bfs", line, HDX_EXPANDED), 2);
    assert_int_equal(counter_of("bfs", line, HDX_GENERATED), 3);
    assert_int_equal(counter_of("bfs", line, HDX_MAX_OPEN), 2);
    assert_int_equal(counter_of("astar-distance", line, HDX_GENERATED), 4);
    assert_int_equal(counter_of("astar-distance", line, HDX_DUPLICATES), 1);
    assert_int_equal(counter_of("astar-bound", line, HDX_EXPANDED), 0);

    const char *blocked = "4 5\n@.4..\n..3..\n..21.\n.....\n";
    assert_true(counter_of("astar-bound", blocked, HDX_PRUNED) > 0);
    assert_int_equal(counter_of("astar-distance", blocked, HDX_PRUNED), 0);
}

static uint64_t metric_of(const char *spec, const hdx_puzzle *puzzle, hdx_metric metric)
{
    hdx_error error;
    hdx_solver *solver = hdx_solver_new(NULL, spec, &error);
    REQUIRE(solver);
    const uint64_t value = hdx_solver_run(solver, puzzle)->metrics[metric];
    hdx_solver_free(solver);
    return value;
}

static void estimates_are_counted(void **state)
{
    (void)state;
    /* The head must go round the stone: f is 2 at the start, and 4 after any move. */
    hdx_puzzle *round = puzzle_from_text("2 3\n@#1\n...\n");
    assert_int_equal(metric_of("astar-manhattan", round, HDX_METRIC_INITIAL_ESTIMATE), 2);
    assert_int_equal(metric_of("idastar", round, HDX_METRIC_INITIAL_ESTIMATE), 4);
    assert_int_equal(metric_of("astar-manhattan", round, HDX_METRIC_EVALUATED), 5);
    assert_int_equal(metric_of("astar-manhattan", round, HDX_METRIC_BEFORE_LAST_LAYER), 1);
    assert_int_equal(metric_of("astar-distance", round, HDX_METRIC_BEFORE_LAST_LAYER), 0);
    assert_int_equal(metric_of("greedy", round, HDX_METRIC_BEFORE_LAST_LAYER), HDX_ABSENT);
    assert_int_equal(metric_of("bfs", round, HDX_METRIC_EVALUATED), HDX_ABSENT);
    hdx_puzzle_free(round);

    hdx_puzzle *walled = puzzle_from_text("1 4\n@#1.\n");
    assert_int_equal(metric_of("astar-distance", walled, HDX_METRIC_DEAD_ENDS), 1);
    assert_int_equal(metric_of("astar-distance", walled, HDX_METRIC_INITIAL_ESTIMATE), HDX_ABSENT);
    assert_int_equal(metric_of("astar-manhattan", walled, HDX_METRIC_DEAD_ENDS), 0);
    assert_int_equal(metric_of("astar-manhattan", walled, HDX_METRIC_BEFORE_LAST_LAYER), 2);
    hdx_puzzle_free(walled);
}

static void ties_affect_only_the_last_layer(void **state)
{
    field *all = *state;
    uint64_t earlier = 0, differences = 0, reopened = 0;
    for (uint32_t i = 0; i < 1200; i++) {
        hdx_puzzle *puzzle = i % 2 ? sample_scattered(all->random, 8, 1 + i % 12)
                                   : sample_chamber(all->random, 4 + i % 12);
        const hdx_heuristic_info *heuristic = hdx_heuristic_at(NULL, i / 12 % 6);
        char specs[3][80];
        static const char *const ties[] = {"deep", "shallow", "fifo"};
        uint64_t before[3];
        for (size_t k = 0; k < 3; k++) {
            (void)snprintf(specs[k], sizeof specs[k], "astar:heuristic=%s,ties=%s", heuristic->name,
                           ties[k]);
            before[k] = metric_of(specs[k], puzzle, HDX_METRIC_BEFORE_LAST_LAYER);
            assert_int_equal(before[k], before[0]);
        }
        const uint64_t expanded = metric_of(specs[0], puzzle, HDX_METRIC_EXPANDED);
        assert_true(before[0] <= expanded);
        earlier += before[0];
        differences += expanded != metric_of(specs[1], puzzle, HDX_METRIC_EXPANDED);
        if (heuristic->consistent)
            assert_int_equal(metric_of(specs[0], puzzle, HDX_METRIC_REOPENED), 0);
        assert_int_equal(metric_of("greedy", puzzle, HDX_METRIC_REOPENED), 0);
        reopened += metric_of("anytime:heuristic=manhattan", puzzle, HDX_METRIC_REOPENED);
        hdx_puzzle_free(puzzle);
    }
    assert_true(earlier > 1000 && differences > 100 && reopened > 0);
}

static void only_plain_searches_are_evidence(void **state)
{
    (void)state;
    static const char *const specs[] = {"astar:weight=1",
                                        "astar:weight=1.00001",
                                        "focal:weight=1",
                                        "anytime:weight=1",
                                        "astar:reopen=off",
                                        "greedy",
                                        "beam"};
    for (size_t i = 0; i < HDX_COUNT_OF(specs); i++) {
        hdx_error error;
        hdx_solver *solver = hdx_solver_new(NULL, specs[i], &error);
        assert_int_equal(hdx_solver_proof(solver), i == 0 ? HDX_PROOF_ASTAR : HDX_PROOF_NONE);
        hdx_solver_free(solver);
    }
}

#define WITH_FIELD(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIELD(scattered_puzzles),
        WITH_FIELD(boards_on_each_side_of_the_probes_limit),
        WITH_FIELD(chambers),
        WITH_FIELD(lengths_around_every_word_boundary),
        WITH_FIELD(counters_depend_on_the_puzzle_alone),
        WITH_FIELD(a_limit_leaves_true_bounds),
        cmocka_unit_test(counters_mean_what_they_say),
        cmocka_unit_test(estimates_are_counted),
        WITH_FIELD(ties_affect_only_the_last_layer),
        cmocka_unit_test(only_plain_searches_are_evidence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
