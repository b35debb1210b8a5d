#include "bench/check/oracle.h"

#include "support/array.h"

enum {
    QUICK_EXPANSIONS = 2000,
    THOROUGH_FACTOR = 10,
};

bool oracle_start(oracle *self, uint64_t expansions, hdx_error *error)
{
    *self = (oracle){.bfs = hdx_solver_new(NULL, "bfs", error), .expansions = expansions};
    self->astar = self->bfs ? hdx_solver_new(NULL, "astar-distance", error) : NULL;
    return self->astar != NULL;
}

void oracle_free(oracle *self)
{
    hdx_solver_free(self->bfs);
    hdx_solver_free(self->astar);
}

static const hdx_result *solve_within(hdx_solver *solver, const hdx_puzzle *puzzle,
                                      uint64_t expansions)
{
    hdx_solver_set_limits(solver, (hdx_limits){.expansions = expansions, .bytes = 1U << 30});
    return hdx_solve(solver, puzzle);
}

void oracle_decide(oracle *self, test_case *item, oracle_effort effort, const char **moves)
{
    const hdx_puzzle *puzzle = item->puzzle;
    truth_source source = TRUTH_BFS;
    const hdx_result *result =
        solve_within(self->bfs, puzzle,
                     effort == ORACLE_QUICK ? HDX_MIN(self->expansions, QUICK_EXPANSIONS)
                                            : THOROUGH_FACTOR * self->expansions);
    if (hdx_result_answer(result) == HDX_ANSWER_UNKNOWN) {
        source = TRUTH_ASTAR;
        result = solve_within(self->astar, puzzle, self->expansions);
    }
    item->known = (truth){source, result->lower, result->upper};
    if (moves)
        *moves = result->outcome == HDX_SOLVED ? result->moves : NULL;
    if (hdx_result_answer(result) != HDX_ANSWER_UNKNOWN)
        return;
    item->known.source = TRUTH_BOUNDS;
    if (puzzle->expected != HDX_ANSWER_UNKNOWN && truth_allows(&item->known, puzzle->expected)) {
        const uint32_t stored = (uint32_t)distance_of_answer(puzzle->expected);
        item->known = (truth){TRUTH_STORED, stored, stored};
    }
}

const char *truth_source_name(truth_source source)
{
    static const char *const names[TRUTH_SOURCES] = {
        [TRUTH_UNASKED] = "nothing",
        [TRUTH_BFS] = "bfs",
        [TRUTH_ASTAR] = "astar-distance",
        [TRUTH_STORED] = "the stored answer",
        [TRUTH_BOUNDS] = "bounds and relations",
    };
    return names[source];
}
