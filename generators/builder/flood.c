#include "generators/builder/flood.h"

#include <string.h>

#include "support/array.h"

static uint32_t *entry(const flood *field, hdx_cell cell)
{
    return &field->distances[cell.row * field->cols + cell.col];
}

/* The `frozen` cells count as stones. It stops once it has reached `target`, unless that is NULL.
 */
static bool spread(flood *field, const hdx_board *board, hdx_cell origin, const hdx_cell *frozen,
                   uint32_t frozen_count, const hdx_cell *target, hdx_error *error)
{
    const size_t cells = (size_t)board->rows * (size_t)board->cols;
    if (!HDX_RESERVE(field->distances, field->distance_capacity, cells, error) ||
        !HDX_RESERVE(field->reached, field->reached_capacity, cells, error))
        return false;
    field->cols = board->cols;
    memset(field->distances, 0xff, cells * sizeof *field->distances);
    for (uint32_t i = 0; i < frozen_count; i++)
        *entry(field, frozen[i]) = 0;
    *entry(field, origin) = 0;
    field->reached[0] = origin;
    field->reached_count = 1;
    for (uint32_t i = 0;
         i < field->reached_count && !(target && *entry(field, *target) != HDX_INFINITE); i++) {
        for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
            const hdx_cell next = hdx_cell_step(field->reached[i], direction);
            if (hdx_board_is_open(board, next) && *entry(field, next) == HDX_INFINITE) {
                *entry(field, next) = *entry(field, field->reached[i]) + 1;
                field->reached[field->reached_count++] = next;
            }
        }
    }
    for (uint32_t i = 0; i < frozen_count; i++)
        *entry(field, frozen[i]) = HDX_INFINITE;
    return true;
}

bool flood_from(flood *field, const hdx_board *board, hdx_cell origin, hdx_error *error)
{
    return spread(field, board, origin, NULL, 0, NULL, error);
}

bool flood_from_head(flood *field, const hdx_puzzle *puzzle, hdx_error *error)
{
    return spread(field, puzzle->board, puzzle->snake[0], puzzle->snake + 1, puzzle->length - 1,
                  NULL, error);
}

bool flood_head_distance(flood *field, const hdx_puzzle *puzzle, uint32_t frozen,
                         uint32_t *distance, hdx_error *error)
{
    if (!spread(field, puzzle->board, puzzle->snake[0], puzzle->snake + 1, frozen, &puzzle->exit,
                error))
        return false;
    *distance = *entry(field, puzzle->exit);
    return true;
}

bool flood_bounds(flood *field, const hdx_puzzle *puzzle, puzzle_bounds *bounds, hdx_error *error)
{
    bounds->upper = HDX_INFINITE;
    return flood_head_distance(field, puzzle, 0, &bounds->lower, error) &&
           (bounds->lower == HDX_INFINITE ||
            flood_head_distance(field, puzzle, puzzle->length - 1, &bounds->upper, error));
}

uint32_t flood_distance(const flood *field, hdx_cell cell)
{
    return *entry(field, cell);
}

void flood_free(flood *field)
{
    free(field->distances);
    free(field->reached);
}
