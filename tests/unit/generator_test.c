#include "tests/support/testing.h"

#include "generators/families/family.h"
#include "generators/generator.h"
#include "generators/support/digest_set.h"
#include "generators/support/puzzle_list.h"
#include "problems/snake/answer_key.h"
#include "support/array.h"

/* `settings` is "key value key value ...". Gives the puzzles made before the end or an error. */
static puzzle_list try_to_make(gen_request request, const char *settings, hdx_error *error)
{
    char *words = strdup(settings);
    REQUIRE(words);
    for (char *rest = words; rest;) {
        const char *key = strsep(&rest, " ");
        const gen_setting *setting = gen_setting_named(key);
        REQUIRE(setting && setting->set(&request, key, strsep(&rest, " "), error));
    }
    puzzle_list list = {0};
    generator *maker = generator_new(&request, NULL, error);
    answer_key key = {0};
    for (const hdx_puzzle *puzzle; maker && (puzzle = answer_key_next(&key, maker, error));)
        REQUIRE(puzzle_list_add(&list, puzzle, error));
    answer_key_free(&key);
    generator_free(maker);
    free(words);
    return list;
}

static puzzle_list make_from(gen_request request, const char *settings)
{
    hdx_error error;
    const puzzle_list list = try_to_make(request, settings, &error);
    if (error.kind)
        fail_msg("%s: %s", settings, error.message);
    REQUIRE(list.count > 0);
    return list;
}

static puzzle_list make(const char *settings)
{
    return make_from((gen_request){.seed = 1}, settings);
}

static hdx_digest digest_of(const hdx_puzzle *puzzle)
{
    return hdx_puzzle_digest(puzzle, hdx_board_digest(puzzle->board));
}

/* Frees the list. */
static uint64_t fingerprint(puzzle_list list)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < list.count; i++)
        sum = sum * 31 + digest_of(list.items[i]).low;
    puzzle_list_free(&list);
    return sum;
}

static hdx_result solve(const char *spec, const hdx_puzzle *puzzle)
{
    hdx_error error;
    hdx_solver *solver = hdx_solver_new(NULL, spec, &error);
    REQUIRE(solver);
    const hdx_result result = *hdx_solve(solver, puzzle);
    hdx_solver_free(solver);
    return result;
}

static puzzle_bounds bounds_of(const hdx_puzzle *puzzle)
{
    hdx_error error;
    flood space = {0};
    puzzle_bounds bounds;
    REQUIRE(flood_bounds(&space, puzzle, &bounds, &error));
    flood_free(&space);
    return bounds;
}

static uint32_t count_open(const hdx_puzzle *puzzle)
{
    return (uint32_t)(puzzle->board->rows * puzzle->board->cols) -
           hdx_board_count_stones(puzzle->board);
}

/* A failure here means that published seeds have changed: undo that, or raise the version. */
static void each_family_is_pinned(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        uint32_t version;
        uint64_t fingerprint;
    } pins[] = {
        {"scatter", 1, 0x2cfcaf33208ec2e8}, {"maze", 1, 0x35fea483b6e3db24},
        {"rooms", 1, 0xa13c64d10f6d119d},   {"chamber", 1, 0x2a3ebd02982e5177},
        {"coil", 1, 0x45fe56e3bb075a26},
    };
    assert_null(family_at(HDX_COUNT_OF(pins)));
    for (size_t i = 0; i < HDX_COUNT_OF(pins); i++) {
        assert_string_equal(family_at(i)->name, pins[i].name);
        assert_int_equal(family_at(i)->version, pins[i].version);
        const gen_request request = {.family = pins[i].name, .seed = UINT64_MAX - 1};
        const uint64_t sum = fingerprint(make_from(request, "count 50")) ^
                             fingerprint(make_from(
                                 request, "count 50 rows 1-40 cols 1-40 length 1-150 exit random"));
        assert_int_equal(sum, pins[i].fingerprint);
    }
}

static void every_bit_of_a_seed_counts(void **state)
{
    (void)state;
    hdx_error error;
    digest_set seen = {0};
    for (int bit = -2; bit < 64; bit++) {
        const uint64_t seed = bit == -2 ? 0 : bit == -1 ? 4357 : UINT64_C(1) << bit;
        puzzle_list list = make_from((gen_request){.seed = seed}, "count 5");
        for (size_t i = 0; i < list.count; i++)
            REQUIRE(digest_set_add(&seen, digest_of(list.items[i]), &error));
        puzzle_list_free(&list);
    }
    assert_int_equal(seen.count, 66 * 5);
    digest_set_free(&seen);
}

static void a_puzzle_does_not_depend_on_the_count(void **state)
{
    (void)state;
    static const char *const requests[] = {"length 2-8", "filter unsettled filter solvable",
                                           "rows 3 cols 2 length 5",
                                           "hard-for bfs budget 5000 rows 5 cols 5"};
    for (size_t i = 0; i < HDX_COUNT_OF(requests); i++) {
        puzzle_list few = make_from((gen_request){.count = 4}, requests[i]);
        puzzle_list many = make_from((gen_request){.count = 12}, requests[i]);
        assert_int_equal(many.count, 12);
        for (size_t k = 0; k < few.count; k++)
            assert_true(hdx_puzzle_equal(few.items[k], many.items[k]));
        puzzle_list_free(&few);
        puzzle_list_free(&many);
    }
}

static void every_family_keeps_to_the_request_at_small_sizes(void **state)
{
    (void)state;
    for (size_t i = 0; family_at(i); i++) {
        for (exit_placement exit = EXIT_CORNER; exit <= EXIT_RANDOM; exit++) {
            const gen_request request = {.family = family_at(i)->name, .exit = exit};
            puzzle_list list = make_from(request, "count 300 rows 1-9 cols 1-12 length 1-20");
            for (size_t k = 0; k < list.count; k++) {
                const hdx_puzzle *puzzle = list.items[k];
                assert_true(puzzle->board->rows <= 9 && puzzle->board->cols <= 12);
                assert_true(hdx_puzzle_is_open(puzzle, puzzle->exit));
                assert_true(exit == EXIT_RANDOM || hdx_cell_equal(puzzle->exit, (hdx_cell){0, 0}));
                for (uint32_t s = 0; exit == EXIT_RANDOM && s < puzzle->length; s++)
                    assert_false(hdx_cell_equal(puzzle->snake[s], puzzle->exit));
            }
            puzzle_list_free(&list);
        }
        puzzle_list longest = make_from((gen_request){.family = family_at(i)->name},
                                        "count 1 rows 100 cols 130 length 1024");
        assert_int_equal(longest.items[0]->length, HDX_MAX_LENGTH);
        puzzle_list_free(&longest);
    }
}

static void a_snake_may_fill_the_board(void **state)
{
    (void)state;
    static const char *const requests[] = {
        "count 1 rows 1 cols 1 length 1",
        "count 2 rows 1 cols 1024 length 1024",
        "count 2 rows 512 cols 2 length 1024",
        "count 2 rows 32 cols 32 length 1024",
        "count 20 rows 5 cols 5 length 25",
        "count 5 rows 6 cols 6 length 36 family rooms:side=6",
    };
    for (size_t i = 0; i < HDX_COUNT_OF(requests); i++) {
        puzzle_list list = make(requests[i]);
        for (size_t k = 0; k < list.count; k++)
            assert_int_equal(list.items[k]->length, count_open(list.items[k]));
        puzzle_list_free(&list);
    }
}

static void all_puzzles_of_a_tiny_board_come_once(void **state)
{
    (void)state;
    hdx_error error;
    /* Four heads, each with two ways round. */
    puzzle_list list =
        try_to_make((gen_request){0}, "count 9 rows 2 cols 2 length 4 budget 100000", &error);
    assert_int_equal(list.count, 8);
    assert_contains(error.message, "gave up on puzzle 9 of 9");
    assert_contains(error.message, "duplicate");
    for (size_t i = 0; i < list.count; i++)
        for (size_t k = 0; k < i; k++)
            assert_false(hdx_puzzle_equal(list.items[i], list.items[k]));
    puzzle_list_free(&list);
}

static void check_open_cells(const char *settings, uint32_t least, uint32_t most)
{
    puzzle_list list = make(settings);
    for (size_t i = 0; i < list.count; i++) {
        assert_in_range(count_open(list.items[i]), least, most);
        assert_int_not_equal(bounds_of(list.items[i]).lower, HDX_INFINITE);
    }
    puzzle_list_free(&list);
}

static void parameters_mean_what_they_say(void **state)
{
    (void)state;
    /* 121 rooms; a tree has 120 of the 220 walls between them. */
    check_open_cells("family maze:loops=0 rows 21 cols 21", 241, 241);
    check_open_cells("family maze:loops=1 rows 21 cols 21", 341, 341);
    check_open_cells("family maze:loops=0.5 rows 21 cols 21", 241 + 30, 241 + 70);
    /* Nine rooms of nine cells, with 8 to 12 doors. */
    check_open_cells("family rooms:side=3,doors=0 rows 11 cols 11", 89, 89);
    check_open_cells("family rooms:side=3,doors=1 rows 11 cols 11", 93, 93);
    check_open_cells("family scatter:stones=0 rows 7 cols 9", 63, 63);
    check_open_cells("family scatter:stones=0.02 rows 100 cols 100", 9730, 9870);
    /* One column: a corridor of 10, the door, and 25 cells. */
    check_open_cells("family chamber:size=2.5,stones=0 rows 99 cols 1 length 10 count 1", 36, 37);
}

static void only_a_large_chamber_lets_the_snake_turn(void **state)
{
    (void)state;
    puzzle_list small = make("family chamber:size=1,stones=0 length 8");
    puzzle_list large = make("family chamber:size=3,stones=0 length 8");
    for (size_t i = 0; i < small.count; i++) {
        assert_int_equal(solve("bfs", small.items[i]).outcome, HDX_UNSOLVABLE);
        assert_int_equal(solve("bfs", large.items[i]).outcome, HDX_SOLVED);
        assert_int_equal(bounds_of(large.items[i]).upper, HDX_INFINITE);
    }
    puzzle_list_free(&small);
    puzzle_list_free(&large);
}

static void a_coil_shuts_its_head_in_without_stones(void **state)
{
    (void)state;
    puzzle_list list =
        make("family coil:stones=0 rows 30 cols 30 length 13-200 count 200 exit random");
    for (size_t i = 0; i < list.count; i++) {
        assert_int_equal(hdx_board_count_stones(list.items[i]->board), 0);
        assert_int_equal(bounds_of(list.items[i]).upper, HDX_INFINITE);
    }
    puzzle_list_free(&list);
}

static void the_bounds_are_the_two_distances(void **state)
{
    (void)state;
    hdx_puzzle *puzzle = puzzle_from_text("3 4\n@.3.\n.#21\n....\n");
    assert_int_equal(bounds_of(puzzle).lower, 4);
    assert_int_equal(bounds_of(puzzle).upper, 6);
    hdx_puzzle_free(puzzle);
}

static void filters_and_answers_agree_with_the_reference(void **state)
{
    (void)state;
    for (hdx_rule rule = HDX_RULE_STRICT; rule <= HDX_RULE_FOLLOW; rule++) {
        const gen_request request = {.rule = rule, .count = 30, .rows = {6, 6}, .cols = {7, 7}};
        puzzle_list lists[] = {
            make_from(request, "filter solvable answers yes"),
            make_from(request, "filter unsolvable answers yes"),
            make_from(request, "filter unsettled"),
            make_from(request, "filter astar:heuristic=zero=20-22"),
        };
        for (size_t i = 0; i < request.count; i++) {
            assert_int_equal(lists[0].items[i]->expected, solve("bfs", lists[0].items[i]).upper);
            assert_int_equal(lists[1].items[i]->expected, HDX_ANSWER_UNSOLVABLE);
            assert_int_equal(solve("bfs", lists[1].items[i]).outcome, HDX_UNSOLVABLE);
            assert_true(bounds_of(lists[2].items[i]).lower < bounds_of(lists[2].items[i]).upper);
            const hdx_result result = solve("astar:heuristic=zero", lists[3].items[i]);
            assert_in_range(result.counters[HDX_EXPANDED], 20, 22);
        }
        for (size_t i = 0; i < HDX_COUNT_OF(lists); i++)
            puzzle_list_free(&lists[i]);
    }
}

static uint64_t expansions(const char *spec, const hdx_puzzle *puzzle)
{
    return solve(spec, puzzle).counters[HDX_EXPANDED];
}

static void mutation_beats_the_hardest_of_many_random_puzzles(void **state)
{
    (void)state;
    puzzle_list plain = make("rows 10 cols 10 length 8 count 300");
    puzzle_list hard = make("rows 10 cols 10 length 8 hard-for astar-distance budget 1000000");
    for (size_t i = 0; i < plain.count; i++)
        assert_true(expansions("astar-distance", hard.items[0]) >
                    expansions("astar-distance", plain.items[i]));
    puzzle_list_free(&plain);
    puzzle_list_free(&hard);
}

static void mutation_keeps_sizes_and_filters_and_can_be_relative(void **state)
{
    (void)state;
    puzzle_list list = make("rows 7-9 cols 8-10 length 4-6 exit random filter solvable count 3 "
                            "hard-for astar-manhattan relative-to astar-distance budget 400000");
    for (size_t i = 0; i < list.count; i++) {
        const hdx_puzzle *puzzle = list.items[i];
        assert_in_range(puzzle->board->rows, 7, 9);
        assert_in_range(puzzle->board->cols, 8, 10);
        assert_in_range(puzzle->length, 4, 6);
        assert_int_equal(solve("bfs", puzzle).outcome, HDX_SOLVED);
        assert_true(expansions("astar-manhattan", puzzle) >
                    10 * expansions("astar-distance", puzzle));
    }
    puzzle_list_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_family_is_pinned),
        cmocka_unit_test(every_bit_of_a_seed_counts),
        cmocka_unit_test(a_puzzle_does_not_depend_on_the_count),
        cmocka_unit_test(every_family_keeps_to_the_request_at_small_sizes),
        cmocka_unit_test(a_snake_may_fill_the_board),
        cmocka_unit_test(all_puzzles_of_a_tiny_board_come_once),
        cmocka_unit_test(parameters_mean_what_they_say),
        cmocka_unit_test(only_a_large_chamber_lets_the_snake_turn),
        cmocka_unit_test(a_coil_shuts_its_head_in_without_stones),
        cmocka_unit_test(the_bounds_are_the_two_distances),
        cmocka_unit_test(filters_and_answers_agree_with_the_reference),
        cmocka_unit_test(mutation_beats_the_hardest_of_many_random_puzzles),
        cmocka_unit_test(mutation_keeps_sizes_and_filters_and_can_be_relative),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
