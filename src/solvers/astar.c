/* A*, its presets and its inexact relatives: bounds first where asked for, then the best-first
 * engine. */
#include "search/best_first.h"
#include "solvers/presolve.h"

typedef struct {
    hdx_presolver presolver;
    hdx_best_first search;
} astar;

static double weight_of(const hdx_solver *solver)
{
    return solver->settings[HDX_OPTION_WEIGHT].real;
}

static bool reopens(const hdx_solver *solver)
{
    return solver->settings[HDX_OPTION_REOPEN].integer;
}

static double within_weight(const hdx_solver *solver)
{
    return reopens(solver) || hdx_solver_heuristic(solver)->consistent ? weight_of(solver)
                                                                       : HDX_PROMISE_LEGAL;
}

static double only_legal(const hdx_solver *solver)
{
    (void)solver;
    return HDX_PROMISE_LEGAL;
}

static bool solve(hdx_solver *solver, const hdx_puzzle *puzzle)
{
    astar *self = solver->data;
    hdx_run *run = &solver->run;
    hdx_space *space = &solver->space;
    if (!hdx_presolve(&self->presolver, solver, puzzle))
        return false;
    hdx_order order = (hdx_order)solver->type->variant;
    if (order == HDX_ORDER_ASTAR && (weight_of(solver) > 1 || !reopens(solver)))
        order = HDX_ORDER_WEIGHTED;
    if (hdx_run_is_settled(run)) {
        hdx_best_first_skip(run, order);
        return true;
    }

    self->search.space = space;
    self->search.heuristic = &solver->heuristic;
    self->search.order = order;
    self->search.weight = weight_of(solver);
    self->search.width = solver->settings[HDX_OPTION_WIDTH].integer;
    self->search.reopen = reopens(solver);
    self->search.ties = (hdx_ties)solver->settings[HDX_OPTION_TIES].integer;
    self->search.canonicalise = solver->settings[HDX_OPTION_FORGET].integer;
    return hdx_heuristic_prepare(&solver->heuristic, space) &&
           hdx_search_by_turns(&self->presolver, solver, &self->search);
}

static hdx_proof proof(const hdx_solver *solver)
{
    if (!hdx_presolve_is_off(solver) || !reopens(solver) ||
        solver->settings[HDX_OPTION_FORGET].integer)
        return HDX_PROOF_NONE;
    return hdx_proof_by_heuristic(solver);
}

#define PRESET(name, summary, settings)                                                            \
    {                                                                                              \
        {name, summary, settings}, sizeof(astar), solve, .promise = within_weight, .proof = proof  \
    }

const hdx_solver_type hdx_astar_solver =
    PRESET("astar", "A*, to be set up with options",
           "heuristic=distance,weight=1,reopen=on,ties=deep,forget=off," HDX_PRESOLVE_NONE);
const hdx_solver_type hdx_astar_manhattan_solver =
    PRESET("astar-manhattan", "A* with the Manhattan distance",
           "heuristic=manhattan,weight=1,reopen=on,ties=deep,forget=off," HDX_PRESOLVE_NONE);
const hdx_solver_type hdx_astar_distance_solver =
    PRESET("astar-distance", "A* with the precomputed distance among the stones",
           "heuristic=distance,weight=1,reopen=on,ties=deep,forget=off," HDX_PRESOLVE_NONE);
const hdx_solver_type hdx_astar_bound_solver =
    PRESET("astar-bound", "astar-distance, pruned by the way around the frozen body",
           "heuristic=distance,weight=1,reopen=on,ties=deep,forget=off," HDX_PRESOLVE_FROZEN);
const hdx_solver_type hdx_auto_solver =
    PRESET("auto", "The strongest: every idea that pays",
           "heuristic=turn,weight=1,reopen=on,ties=deep,forget=off," HDX_PRESOLVE_ALL);

#define RELATIVE(name, order, summary, settings, ...)                                              \
    const hdx_solver_type hdx_##name##_solver = {                                                  \
        {#name, summary, settings}, sizeof(astar),       solve,                                    \
        .variant = order,           .yields_name = true, __VA_ARGS__}

RELATIVE(greedy, HDX_ORDER_GREEDY, "Greedy best-first search: any solution, by the estimate alone",
         "heuristic=distance,reopen=off,ties=shallow,forget=off", .promise = only_legal);
RELATIVE(focal, HDX_ORDER_FOCAL,
         "Focal search: greedy among the states that keep within the weight",
         "heuristic=distance,weight=1.5,ties=shallow,forget=off," HDX_PRESOLVE_NONE,
         .promise = within_weight);
RELATIVE(beam, HDX_ORDER_BEAM, "Beam search: the best few states at each depth; it may give up",
         "heuristic=distance,width=100,forget=off", .promise = only_legal);
/* It is exact, since it finishes only at the optimum. A limit leaves it with its bounds. */
RELATIVE(anytime, HDX_ORDER_ANYTIME,
         "Weighted A* that goes on to better solutions, and to the shortest",
         "heuristic=distance,weight=5,ties=deep,forget=off," HDX_PRESOLVE_NONE,
         .reports_improvements = true);
