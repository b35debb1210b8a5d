#include "solvers/presolve.h"

#include "support/array.h"

enum {
    FREE_FLOODS = 16,         /* of the whole board, which any limit on expansions allows */
    CELLS_FOR_A_SQUARE = 128, /* open cells for each open 2x2 square, in corridors */
    SHORT_WINDOW = 10,
    TRIAL_EXPANSIONS = 2048,
};

typedef enum {
    BOUND_OFF,
    BOUND_FROZEN,
    BOUND_DETOUR,
    BOUND_SWEEP,
} bound_setting;

static bool is_corridors(const hdx_board *board)
{
    const int32_t open_cells = board->rows * board->cols - (int32_t)hdx_board_count_stones(board);
    int32_t squares_left = open_cells / CELLS_FOR_A_SQUARE;
    for (int32_t row = 1; row < board->rows && squares_left >= 0; row++) {
        for (int32_t col = 0; col < board->cols; col += 32) {
            uint32_t open = ~(board->stones[hdx_board_word_of(board, (hdx_cell){row - 1, col})] |
                              board->stones[hdx_board_word_of(board, (hdx_cell){row, col})]);
            if (board->cols - col < 32)
                open &= (UINT32_C(1) << (board->cols - col)) - 1;
            for (uint32_t squares = open & open >> 1; squares; squares &= squares - 1)
                squares_left--;
        }
    }
    return squares_left >= 0;
}

/* A short snake, or one in corridors, has so few choices that plain A* often ends before the bounds
 * would. Any other gets about as long as their first flood takes. */
static uint64_t trial_expansions(const hdx_space *space)
{
    const uint64_t like_a_flood = 2 * (uint64_t)space->size / space->window;
    return like_a_flood >= TRIAL_EXPANSIONS || space->window <= SHORT_WINDOW ||
                   is_corridors(space->puzzle->board)
               ? TRIAL_EXPANSIONS
               : like_a_flood;
}

static bool try_astar_bound(hdx_presolver *self, hdx_space *space)
{
    hdx_best_first *search = &self->trial;
    hdx_run *run = space->run;
    if (!hdx_bound_by_freezing(&self->frozen, space))
        return false;
    if (hdx_run_is_settled(run))
        return true;
    hdx_heuristic_use distance = {.heuristic = &hdx_distance_heuristic};
    if (!hdx_heuristic_prepare(&distance, space))
        return false;
    search->space = space;
    search->heuristic = &distance;
    search->weight = 1;
    search->reopen = true;
    const uint64_t limit = hdx_run_begin_trial(run, trial_expansions(space));
    (void)hdx_best_first_search(search);
    search->heuristic = NULL;
    /* They would describe a heuristic that is not the solver's. */
    run->record.metrics[HDX_METRIC_INITIAL_ESTIMATE] = HDX_ABSENT;
    run->record.metrics[HDX_METRIC_BEFORE_LAST_LAYER] = HDX_ABSENT;
    return hdx_run_end_trial(run, limit);
}

bool hdx_presolve(hdx_presolver *self, hdx_solver *solver, const hdx_puzzle *puzzle)
{
    hdx_run *run = &solver->run;
    hdx_space *space = &solver->space;
    const bool probe = solver->settings[HDX_OPTION_PROBE].integer;
    if (probe && !hdx_bitboard_idastar_search(&self->bitboard, run, puzzle))
        return false;
    if (hdx_run_is_settled(run))
        return true;
    if (!hdx_space_prepare(space, run, puzzle))
        return false;
    if (probe && !try_astar_bound(self, space))
        return false;
    if (hdx_run_is_settled(run))
        return true;
    const bound_setting bound = (bound_setting)solver->settings[HDX_OPTION_BOUND].integer;
    if (bound == BOUND_OFF)
        return true;
    if (bound == BOUND_FROZEN)
        return hdx_bound_by_freezing(&self->frozen, space);
    const hdx_arguments arguments = {.frontier_dp = bound == BOUND_SWEEP,
                                     .cycle_cover = solver->settings[HDX_OPTION_COVER].integer,
                                     .residues = solver->settings[HDX_OPTION_RESIDUES].integer,
                                     .budget =
                                         (int64_t)solver->settings[HDX_OPTION_BUDGET].integer};
    hdx_run_limit_work(run, FREE_FLOODS * (uint64_t)space->size);
    return hdx_tighten_bounds(&self->tightener, space, arguments) || hdx_run_is_settled(run);
}

/* The search gets half as much work as the last round took, and no less than that round's budget.
 */
static int64_t next_turn(const hdx_tightener *tightener)
{
    return hdx_tighten_has_rounds_left(tightener)
               ? HDX_MAX(tightener->budget, tightener->round_work / 2)
               : 0;
}

bool hdx_search_by_turns(hdx_presolver *self, const hdx_solver *solver, hdx_best_first *search)
{
    hdx_run *run = search->space->run;
    const bool has_rounds = solver->settings[HDX_OPTION_BOUND].integer >= BOUND_DETOUR;
    search->turn = has_rounds ? next_turn(&self->tightener) : 0;
    bool ok = hdx_best_first_search(search);
    while (ok && search->is_paused) {
        ok = hdx_tighten_once_more(&self->tightener);
        if (hdx_run_is_settled(run)) {
            hdx_best_first_skip(run, search->order);
            return true;
        }
        search->turn = next_turn(&self->tightener);
        ok = ok && hdx_best_first_resume(search);
    }
    return ok;
}

bool hdx_presolve_is_off(const hdx_solver *solver)
{
    return !solver->settings[HDX_OPTION_BOUND].integer &&
           !solver->settings[HDX_OPTION_PROBE].integer;
}
