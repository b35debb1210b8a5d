#include "generators/filter.h"

#include <string.h>

#include "support/error.h"

enum {
    MEMORY_MIB = 4096,
};

hdx_solver *filter_new_solver(const hdx_registry *registry, const char *spec, uint64_t limit,
                              hdx_error *error)
{
    hdx_solver *solver = hdx_solver_new(registry, spec, error);
    if (solver)
        hdx_solver_set_limits(
            solver, (hdx_limits){.bytes = (uint64_t)MEMORY_MIB << 20, .expansions = limit});
    return solver;
}

const hdx_result *filter_solve(puzzle_filter *filter, hdx_solver *solver, const hdx_puzzle *puzzle,
                               hdx_error *error)
{
    const hdx_result *result = hdx_solve(solver, puzzle);
    filter->work += result->counters[HDX_EXPANDED];
    if (result->outcome != HDX_MEMORY_LIMIT)
        return result;
    HDX_FAIL_SYSTEM(
        error,
        "a solver ran out of memory (at most %d MiB) on a candidate; allow it fewer expansions",
        MEMORY_MIB);
    return NULL;
}

bool filter_open(puzzle_filter *filter, const gen_request *request, const hdx_registry *registry,
                 hdx_error *error)
{
    *filter = (puzzle_filter){.request = request};
    for (size_t i = 0; i < request->cost_count; i++) {
        const cost_filter *cost = &request->costs[i];
        char *spec = strndup(cost->text, cost->spec_size);
        if (!spec)
            return HDX_FAIL_MEMORY(error);
        filter->costs[i] = filter_new_solver(registry, spec, cost->expansions.high + 1, error);
        free(spec);
        if (!filter->costs[i])
            return false;
    }
    if (!request->solvable && !request->unsolvable && !request->answers)
        return true;
    filter->oracle = filter_new_solver(NULL, "auto", request->solve_limit, error);
    return filter->oracle != NULL;
}

bool filter_find_answer(puzzle_filter *filter, const hdx_puzzle *puzzle, int64_t *answer,
                        hdx_error *error)
{
    const hdx_result *result = filter_solve(filter, filter->oracle, puzzle, error);
    if (result)
        *answer = hdx_result_answer(result);
    return result != NULL;
}

static bool judge_bounds(puzzle_filter *filter, const hdx_puzzle *puzzle, candidate_fate *fate,
                         hdx_error *error)
{
    puzzle_bounds bounds;
    if (!bounds_find(&filter->bounds, puzzle, &bounds, error))
        return false;
    if (bounds.lower == bounds.upper)
        *fate = FATE_SETTLED;
    return true;
}

static bool judge_answer(puzzle_filter *filter, const hdx_puzzle *puzzle, candidate_fate *fate,
                         hdx_error *error)
{
    int64_t answer;
    if (!filter_find_answer(filter, puzzle, &answer, error))
        return false;
    if (answer == HDX_ANSWER_UNKNOWN)
        *fate = FATE_UNDECIDED;
    else if (answer == HDX_ANSWER_UNSOLVABLE && filter->request->solvable)
        *fate = FATE_UNSOLVABLE;
    else if (answer != HDX_ANSWER_UNSOLVABLE && filter->request->unsolvable)
        *fate = FATE_SOLVABLE;
    return true;
}

static bool judge_cost(puzzle_filter *filter, size_t index, const hdx_puzzle *puzzle,
                       candidate_fate *fate, hdx_error *error)
{
    const hdx_result *result = filter_solve(filter, filter->costs[index], puzzle, error);
    if (!result)
        return false;
    const gen_range wanted = filter->request->costs[index].expansions;
    const uint64_t expanded = result->counters[HDX_EXPANDED];
    if (result->outcome == HDX_EXPANSION_LIMIT || expanded > wanted.high)
        *fate = FATE_TOO_HARD;
    else if (expanded < wanted.low)
        *fate = FATE_TOO_EASY;
    return true;
}

bool filter_judge(puzzle_filter *filter, const hdx_puzzle *puzzle, candidate_fate *fate,
                  hdx_error *error)
{
    const gen_request *request = filter->request;
    *fate = FATE_KEPT;
    bool ok = !request->unsettled || judge_bounds(filter, puzzle, fate, error);
    if (ok && *fate == FATE_KEPT && (request->solvable || request->unsolvable))
        ok = judge_answer(filter, puzzle, fate, error);
    for (size_t i = 0; ok && *fate == FATE_KEPT && i < request->cost_count; i++)
        ok = judge_cost(filter, i, puzzle, fate, error);
    return ok;
}

void filter_close(puzzle_filter *filter)
{
    hdx_solver_free(filter->oracle);
    for (size_t i = 0; i < GEN_MAX_COST_FILTERS; i++)
        hdx_solver_free(filter->costs[i]);
    bounds_workspace_free(&filter->bounds);
}
