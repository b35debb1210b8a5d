#include "tests/support/testing.h"

#include "bench/schedule/schedule.h"

enum {
    MOST_SOLVERS = 9,
    PUZZLES = 1003,
};

static schedule started(size_t solvers, size_t batch, uint32_t round)
{
    schedule plan;
    hdx_error error;
    REQUIRE(schedule_init(&plan, PUZZLES, solvers, batch, 5, &error));
    REQUIRE(schedule_start_round(&plan, round, &error));
    return plan;
}

static void check_balance(size_t count)
{
    schedule plan = started(count, 1, 1);
    size_t places[MOST_SOLVERS][MOST_SOLVERS] = {{0}}, follows[MOST_SOLVERS][MOST_SOLVERS] = {{0}};
    for (size_t row = 0; row < 2 * count; row++) {
        for (size_t place = 0; place < count; place++) {
            const size_t solver = schedule_solver(&plan, row, place);
            places[solver][place]++;
            if (place > 0)
                follows[solver][schedule_solver(&plan, row, place - 1)]++;
        }
    }
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < count; b++) {
            assert_int_equal(places[a][b], 2);
            assert_int_equal(follows[a][b], a == b ? 0 : 2);
        }
    }
    schedule_free(&plan);
}

static void solvers_are_balanced(void **state)
{
    (void)state;
    for (size_t count = 1; count <= MOST_SOLVERS; count++)
        check_balance(count);
}

static void each_puzzle_comes_once_and_batches_stay_whole(void **state)
{
    (void)state;
    for (size_t batch = 1; batch <= 10000; batch *= 10) {
        schedule plan = started(2, batch, 0);
        size_t seen[PUZZLES] = {0};
        for (size_t i = 0; i < plan.chunk_count; i++) {
            const chunk part = schedule_chunk(&plan, i);
            for (size_t j = 0; j < part.count; j++) {
                seen[part.instances[j]]++;
                assert_true(batch == 1 ||
                            part.instances[j] == part.instances[0] / batch * batch + j);
            }
        }
        for (size_t i = 0; i < PUZZLES; i++)
            assert_int_equal(seen[i], 1);
        schedule_free(&plan);
    }
}

static void rounds_differ(void **state)
{
    (void)state;
    schedule first = started(2, 1, 0), second = started(2, 1, 1);
    assert_memory_not_equal(schedule_chunk(&first, 0).instances,
                            schedule_chunk(&second, 0).instances,
                            first.chunk_size * sizeof(uint32_t));
    schedule_free(&first);
    schedule_free(&second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solvers_are_balanced),
        cmocka_unit_test(each_puzzle_comes_once_and_batches_stay_whole),
        cmocka_unit_test(rounds_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
