/* Plug-ins that misbehave. Build with -DHEURISTIC=NAME or -DSOLVER=NAME, and for a heuristic that
 * admits to being inconsistent, -DCONSISTENT=false. */
#include <holedox.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef CONSISTENT
#define CONSISTENT true
#endif

#define ESTIMATE(name)                                                                             \
    __attribute__((unused)) static uint32_t name(const hdx_cell head, const uint32_t manhattan)

ESTIMATE(doubled)
{
    (void)head;
    return 2 * manhattan;
}

/* Admissible, but it jumps about. */
ESTIMATE(patchy)
{
    return (head.row * 7 + head.col * 3) % 5 < 2 ? manhattan : 0;
}

ESTIMATE(crashes)
{
    return head.row == 2 ? (uint32_t)raise(SIGSEGV) : manhattan;
}

ESTIMATE(hangs)
{
    return head.row == 2 ? (uint32_t)pause() : manhattan;
}

/* Heads straight for the exit, through whatever is in the way. */
__attribute__((unused)) static bool barges(hdx_run *run, const hdx_puzzle *puzzle)
{
    char moves[2 * HDX_MAX_SIDE];
    uint32_t count = 0;
    const hdx_cell exit = hdx_puzzle_exit(puzzle);
    hdx_cell head = hdx_puzzle_snake(puzzle)[0];
    for (; head.row != exit.row; head.row += head.row < exit.row ? 1 : -1)
        moves[count++] = head.row < exit.row ? 'D' : 'U';
    for (; head.col != exit.col; head.col += head.col < exit.col ? 1 : -1)
        moves[count++] = head.col < exit.col ? 'R' : 'L';
    return hdx_run_set_moves(run, moves, count);
}

#ifdef HEURISTIC
static uint32_t estimate(void *data, const hdx_puzzle *puzzle, const hdx_state *state)
{
    (void)data;
    const hdx_cell head = state->cells[0];
    const hdx_cell exit = hdx_puzzle_exit(puzzle);
    return HEURISTIC(head, (uint32_t)(abs(head.row - exit.row) + abs(head.col - exit.col)));
}

static const hdx_heuristic_plugin planted = {"planted", "A planted fault", true, CONSISTENT,
                                             .estimate = estimate};
HDX_PLUGIN(.heuristic = &planted);
#elif defined SOLVER
static const hdx_solver_plugin planted = {"planted", "A planted fault", SOLVER};
HDX_PLUGIN(.solver = &planted);
#else
const hdx_plugin hdx_plugin_entry = {.version = HDX_PLUGIN_VERSION + 1};
#endif
