#include "bench/draw/picture.h"
#include "solvers/catalog.h"
#include "tests/support/testing.h"

/* The snake must go round the stone to get out of its own way. */
static const char detour[] = "4 5\n@321.\n###..\n.....\n.....\n";

static void solve(picture *p, const char *spec)
{
    hdx_error error;
    hdx_solver *solver = hdx_solver_new(NULL, spec, &error);
    REQUIRE(solver && picture_solve(p, solver, spec, true, &error));
    hdx_solver_free(solver);
}

static void heat_adds_up_to_every_solvers_expansions(void **state)
{
    (void)state;
    hdx_puzzle *puzzle = puzzle_from_text(detour);
    for (size_t i = 0; hdx_solver_at(NULL, i); i++) {
        picture p = {.puzzle = puzzle};
        solve(&p, hdx_solver_at(NULL, i)->name);
        uint64_t sum = 0;
        for (int32_t cell = 0; cell < puzzle->board->rows * puzzle->board->cols; cell++)
            sum += p.heat[cell];
        assert_int_equal(sum, p.expanded);
        assert_int_equal(p.move_count, 7);
        assert_true(hdx_cell_equal(picture_scene(&p, 7).snake[0], puzzle->exit));
        assert_memory_equal(picture_scene(&p, 0).snake, puzzle->snake, 3 * sizeof(hdx_cell));
        picture_free(&p);
    }
    hdx_puzzle_free(puzzle);
}

static void pictures_share_one_logarithmic_scale(void **state)
{
    (void)state;
    hdx_puzzle *puzzle = puzzle_from_text("1 4\n@..1\n");
    picture pair[] = {{.puzzle = puzzle, .heat = (uint32_t[]){0, 1, 3, 4}},
                      {.puzzle = puzzle, .heat = (uint32_t[]){0, 0, 255, 512}}};
    pictures_share_scale(pair, 2);
    const uint32_t levels[2][4] = {{0, 1, 2, 3}, {0, 0, 8, 9}};
    for (size_t i = 0; i < 2; i++)
        for (int32_t col = 0; col < 4; col++)
            assert_int_equal(picture_block(&pair[i], (hdx_cell){0, col}, 1).heat, levels[i][col]);
    assert_int_equal(picture_block(&pair[0], (hdx_cell){0, 0}, 3).heat, 2);

    pictures_share_scale(pair, 1);
    assert_int_equal(pair->scale.levels, 4);
    hdx_puzzle_free(puzzle);
}

static void a_block_at_the_edge_counts_only_its_own_cells(void **state)
{
    (void)state;
    hdx_puzzle *puzzle = puzzle_from_text("3 3\n@1.\n#..\n..#\n");
    const picture p = {.puzzle = puzzle};
    assert_true(picture_block(&p, (hdx_cell){0, 0}, 2).stones == 0.25);
    assert_true(picture_block(&p, (hdx_cell){1, 1}, 2).stones == 1);
    hdx_puzzle_free(puzzle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heat_adds_up_to_every_solvers_expansions),
        cmocka_unit_test(pictures_share_one_logarithmic_scale),
        cmocka_unit_test(a_block_at_the_edge_counts_only_its_own_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
