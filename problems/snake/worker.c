/* The library's solvers and plug-ins, inside a worker process. */
#include <string.h>

#include "problems/snake/parts.h"
#include "solvers/solver.h"

/* The snake and the stones follow it. */
typedef struct {
    int32_t rows;
    int32_t cols;
    uint32_t length;
    hdx_cell exit;
    hdx_rule rule;
} packed_puzzle;

typedef struct {
    hdx_solver *solver;
    hdx_puzzle puzzle;
    hdx_cell snake[HDX_MAX_LENGTH];
} loaded_solver;

static bool describe(const hdx_registry *registry, const char *spec, solver_traits *traits,
                     hdx_error *error)
{
    hdx_solver *solver = hdx_solver_new(registry, spec, error);
    if (!solver)
        return false;
    *traits = (solver_traits){hdx_solver_promise(solver), hdx_solver_proof(solver),
                              hdx_solver_is_built_in(solver), hdx_solver_is_randomised(solver)};
    hdx_solver_free(solver);
    return true;
}

static size_t snake_bytes(const hdx_puzzle *puzzle)
{
    return puzzle->length * sizeof puzzle->snake[0];
}

static size_t stone_bytes(const hdx_puzzle *puzzle)
{
    return hdx_board_words(puzzle->board) * sizeof puzzle->board->stones[0];
}

static size_t packed_bytes(const hdx_puzzle *puzzle)
{
    return sizeof(packed_puzzle) + snake_bytes(puzzle) + stone_bytes(puzzle);
}

static size_t pack(const instance_data *instance, unsigned char *to, size_t room)
{
    const hdx_puzzle *puzzle = instance;
    if (packed_bytes(puzzle) > room)
        return 0;
    const packed_puzzle head = {puzzle->board->rows, puzzle->board->cols, puzzle->length,
                                puzzle->exit, puzzle->rule};
    to = mempcpy(to, &head, sizeof head);
    to = mempcpy(to, puzzle->snake, snake_bytes(puzzle));
    memcpy(to, puzzle->board->stones, stone_bytes(puzzle));
    return packed_bytes(puzzle);
}

/* A worker has one solver, for as long as it lives. */
static void *open_solver(const hdx_registry *registry, const char *spec)
{
    static loaded_solver only;
    hdx_error error;
    only.solver = hdx_solver_new(registry, spec, &error);
    only.puzzle = (hdx_puzzle){.snake = only.snake, .expected = HDX_ANSWER_UNKNOWN};
    return only.solver ? &only : NULL;
}

static void set_limits(void *solver, hdx_limits limits, bool by_cpu_time)
{
    const loaded_solver *self = solver;
    hdx_solver_set_limits(self->solver, limits);
    hdx_solver_use_cpu_time(self->solver, by_cpu_time);
}

static size_t load(void *solver, const unsigned char *from, uint32_t seed)
{
    loaded_solver *self = solver;
    hdx_solver_set_seed(self->solver, seed);
    hdx_puzzle *puzzle = &self->puzzle;
    packed_puzzle head;
    memcpy(&head, from, sizeof head);
    hdx_error error;
    if (!hdx_board_renew(&puzzle->board, head.rows, head.cols, &error))
        return 0;
    puzzle->length = head.length;
    puzzle->exit = head.exit;
    puzzle->rule = head.rule;
    memcpy(puzzle->snake, from + sizeof head, snake_bytes(puzzle));
    memcpy(puzzle->board->stones, from + sizeof head + snake_bytes(puzzle), stone_bytes(puzzle));
    /* progress() must not find the bounds of the puzzle before. */
    self->solver->run.record = hdx_record_of_stop(HDX_STOP_SOLVED, NULL);
    return packed_bytes(puzzle);
}

static const hdx_record *solve(void *solver)
{
    loaded_solver *self = solver;
    return hdx_solver_run(self->solver, &self->puzzle);
}

static const hdx_record *progress(void *solver)
{
    const loaded_solver *self = solver;
    return &self->solver->run.record;
}

const worker_protocol snake_worker = {describe, pack,  open_solver, set_limits,
                                      load,     solve, progress};
