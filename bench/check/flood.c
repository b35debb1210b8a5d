#include "bench/check/flood.h"

#include <string.h>

#include "support/array.h"

static uint32_t *entry(const flood *field, hdx_cell cell)
{
    return &field->distances[cell.row * field->cols + cell.col];
}

bool flood_from(flood *field, const hdx_board *board, hdx_cell origin, const hdx_cell *frozen,
                uint32_t frozen_count, hdx_error *error)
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
    for (uint32_t i = 0; i < field->reached_count; i++) {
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

uint32_t flood_distance(const flood *field, hdx_cell cell)
{
    return *entry(field, cell);
}

void flood_free(flood *field)
{
    free(field->distances);
    free(field->reached);
}
