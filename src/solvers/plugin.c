/* Presents a plug-in's solver as a built-in one, and lends it the library's moves and heuristics.
 */
#include "solvers/solver.h"

static hdx_solver *solver_of(hdx_run *run)
{
    return (hdx_solver *)(void *)((char *)run - offsetof(hdx_solver, run));
}

void *hdx_run_state(hdx_run *run)
{
    return solver_of(run)->instance.state;
}

uint32_t hdx_run_seed(const hdx_run *run)
{
    return solver_of((hdx_run *)run)->seed;
}

uint32_t hdx_run_estimate(hdx_run *run, const hdx_state *state)
{
    hdx_solver *solver = solver_of(run);
    if (!solver->heuristic.heuristic)
        return 0;
    const bool at_exit = hdx_cell_equal(state->cells[0], solver->space.puzzle->exit);
    const uint32_t estimate =
        at_exit ? 0 : hdx_heuristic_of_state(&solver->heuristic, &solver->space, state);
    hdx_run_measure(run, HDX_METRIC_EVALUATED, 1);
    hdx_run_measure(run, HDX_METRIC_DEAD_ENDS, estimate == HDX_INFINITE);
    return estimate;
}

uint32_t hdx_legal_moves(const hdx_puzzle *puzzle, const hdx_state *state, hdx_move moves[4])
{
    uint32_t count = 0;
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
        const hdx_cell head = hdx_cell_step(state->cells[0], direction);
        bool legal = hdx_puzzle_is_open(puzzle, head);
        for (uint32_t i = 1; legal && i < state->count; i++)
            legal = !hdx_cell_equal(head, state->cells[i]);
        if (legal)
            moves[count++] = (hdx_move){HDX_MOVE_LETTERS[direction], head};
    }
    return count;
}

static double promise(const hdx_solver *solver)
{
    const hdx_extension *extension = solver->type->extension;
    return extension->declared.promise_option ? solver->instance.values[extension->promise_index]
                                              : extension->declared.promise;
}

static bool solve(hdx_solver *solver, const hdx_puzzle *puzzle)
{
    hdx_run *run = &solver->run;
    if (!hdx_instance_start(&solver->instance))
        return hdx_run_stop(run, HDX_STOP_MEMORY_LIMIT);
    if (solver->heuristic.heuristic && !(hdx_space_prepare(&solver->space, run, puzzle) &&
                                         hdx_heuristic_prepare(&solver->heuristic, &solver->space)))
        return false;
    return solver->type->plugin->solve(run, puzzle) && !run->stopped;
}

hdx_solver_type hdx_solver_from_plugin(const hdx_solver_plugin *plugin,
                                       const hdx_extension *extension, const char *settings)
{
    return (hdx_solver_type){
        .info = {plugin->name, plugin->summary ? plugin->summary : "", settings},
        .solve = solve,
        .promise = promise,
        .reports_improvements = extension->declared.anytime,
        .plugin = plugin,
        .extension = extension,
    };
}
