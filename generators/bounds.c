#include "generators/bounds.h"

#include <string.h>

#include "support/array.h"

/* Breadth first from the head, with the first `frozen` segments as stones. */
static uint32_t flood(const bounds_workspace *space, const hdx_puzzle *puzzle, uint32_t frozen)
{
    hdx_board *visited = space->visited;
    memcpy(visited->stones, puzzle->board->stones,
           hdx_board_words(visited) * sizeof visited->stones[0]);
    for (uint32_t i = 0; i < frozen; i++)
        hdx_board_set_stone(visited, puzzle->snake[i], true);
    space->queue[0] = puzzle->snake[0];
    size_t first = 0;
    size_t count = 1;
    for (uint32_t distance = 0; first < count; distance++)
        for (const size_t layer_end = count; first < layer_end; first++) {
            if (hdx_cell_equal(space->queue[first], puzzle->exit))
                return distance;
            for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
                const hdx_cell next = hdx_cell_step(space->queue[first], direction);
                if (hdx_board_is_open(visited, next)) {
                    hdx_board_set_stone(visited, next, true);
                    space->queue[count++] = next;
                }
            }
        }
    return HDX_INFINITE;
}

bool bounds_find(bounds_workspace *space, const hdx_puzzle *puzzle, puzzle_bounds *bounds,
                 hdx_error *error)
{
    const hdx_board *board = puzzle->board;
    if (!hdx_board_renew(&space->visited, board->rows, board->cols, error) ||
        !HDX_RESERVE(space->queue, space->capacity, (size_t)board->rows * (size_t)board->cols,
                     error))
        return false;
    bounds->lower = flood(space, puzzle, 1);
    bounds->upper =
        bounds->lower == HDX_INFINITE ? HDX_INFINITE : flood(space, puzzle, puzzle->length);
    return true;
}

void bounds_workspace_free(bounds_workspace *space)
{
    hdx_board_release(space->visited);
    free(space->queue);
}
