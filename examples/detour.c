/* A heuristic: the Manhattan distance, plus 2 where each step towards the exit is blocked.
 * Build: cc -O2 -shared -fPIC $(pkg-config --cflags holedox) detour.c -o detour.so */
#include <holedox.h>
#include <stdlib.h>

static uint32_t estimate(void *data, const hdx_puzzle *puzzle, const hdx_state *state)
{
    (void)data;
    const hdx_cell head = state->cells[0], exit = hdx_puzzle_exit(puzzle);
    const int down = exit.row - head.row, right = exit.col - head.col;
    const hdx_cell along_col = {head.row + (down > 0 ? 1 : -1), head.col};
    const hdx_cell along_row = {head.row, head.col + (right > 0 ? 1 : -1)};
    const bool closer = (down && hdx_puzzle_is_open(puzzle, along_col)) ||
                        (right && hdx_puzzle_is_open(puzzle, along_row));
    const uint32_t manhattan = (uint32_t)(abs(down) + abs(right));
    return manhattan == 0 || closer ? manhattan : manhattan + 2;
}

static const hdx_heuristic_plugin detour = {
    "detour", "Manhattan, plus 2 where stones force a detour", .admissible = true,
    .consistent = true, .estimate = estimate};
HDX_PLUGIN(.heuristic = &detour);
