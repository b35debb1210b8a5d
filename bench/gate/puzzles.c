/* The puzzles that the gate makes. Those that it picks when it is given none are within the judges'
 * limits, which is all that some solvers take, and are chosen by counts, so a seed always gives the
 * same. */
#include "bench/gate/workload.h"
#include "generators/generator.h"
#include "generators/support/puzzle_list.h"
#include "support/array.h"
#include "support/error.h"

/* Each takes a breadth-first search between about 0.1 and 2 ms. */
#define SEARCH "bfs=1000-20000"

enum {
    FEW_ROUNDS = 6,
    USUAL_ROUNDS = 16,
};

/* Where the body is in the way, a solver with a heuristic has to search too. */
static const struct {
    const char *family;
    const char *filter;
} sets[] = {
    {"scatter", "unsettled," SEARCH},
    {"rooms", "unsettled," SEARCH},
    {"coil", SEARCH},
    {"scatter:stones=0.1", SEARCH},
};

static generator *open_set(size_t index, uint64_t count, uint64_t seed, hdx_rule rule,
                           hdx_error *error)
{
    gen_request request = {.family = sets[index].family,
                           .count = count,
                           .seed = seed,
                           .rows = {10, 15},
                           .cols = {10, 15},
                           .length = {6, 8},
                           .rule = rule};
    return gen_setting_named("filter")->set(&request, "a filter", sets[index].filter, error)
               ? generator_new(&request, NULL, error)
               : NULL;
}

/* The sets take turns, so that any first part has some of each. */
bool workload_pick(workload *w, uint64_t seed, hdx_rule rule, bool few, hdx_error *error)
{
    const size_t rounds = few ? FEW_ROUNDS : USUAL_ROUNDS;
    generator *makers[HDX_COUNT_OF(sets)] = {0};
    puzzle_list named = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < rounds * HDX_COUNT_OF(sets); i++) {
        const size_t set = i % HDX_COUNT_OF(sets);
        if (!makers[set])
            makers[set] = open_set(set, rounds, seed, rule, error);
        const hdx_puzzle *puzzle = makers[set] ? generator_next(makers[set], error) : NULL;
        ok = puzzle && puzzle_list_add(&named, puzzle, error) &&
             puzzle_list_name_last(&named, "picked", i + 1, error) &&
             workload_add(w, named.items[i], error);
    }
    for (size_t i = 0; i < HDX_COUNT_OF(sets); i++)
        generator_free(makers[i]);
    puzzle_list_free(&named);
    w->picked = true;
    return ok;
}

static hdx_puzzle *walled_in(const hdx_puzzle *puzzle, hdx_error *error)
{
    const int32_t rows = hdx_puzzle_rows(puzzle), cols = hdx_puzzle_cols(puzzle);
    uint8_t *stones = malloc((size_t)rows * (size_t)cols);
    if (!stones) {
        HDX_FAIL_MEMORY(error);
        return NULL;
    }
    for (int32_t i = 0; i < rows * cols; i++) {
        const hdx_cell cell = {i / cols, i % cols};
        stones[i] = !hdx_puzzle_is_open(puzzle, cell) ||
                    (hdx_cell_distance(cell, puzzle->snake[0]) == 1 &&
                     !hdx_cell_equal(cell, puzzle->exit) &&
                     hdx_cell_index(puzzle->snake, puzzle->length, cell) == puzzle->length);
    }
    hdx_puzzle *made = hdx_puzzle_new(rows, cols, stones, puzzle->snake, puzzle->length,
                                      puzzle->exit, puzzle->rule, error);
    free(stones);
    return made;
}

const instance_data *workload_idle(workload *w, size_t index, hdx_error *error)
{
    workload_item *item = &w->items[index];
    return item->idle ? item->idle : (item->idle = walled_in(item->data, error));
}
