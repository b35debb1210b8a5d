/* Distances on a board for a head without a body. */
#ifndef BENCH_CHECK_FLOOD_H
#define BENCH_CHECK_FLOOD_H

#include "puzzle/puzzle.h"

/* Starts as {0}, and keeps its memory from one board to the next. */
typedef struct {
    int32_t cols;
    uint32_t *distances;
    hdx_cell *reached; /* nearest first */
    uint32_t reached_count;
    size_t distance_capacity;
    size_t reached_capacity;
} flood;

/* `frozen` cells count as stones. The origin is reached even if it is one. */
bool flood_from(flood *field, const hdx_board *board, hdx_cell origin, const hdx_cell *frozen,
                uint32_t frozen_count, hdx_error *error);
/* HDX_INFINITE for a cell on the board that was not reached. */
uint32_t flood_distance(const flood *field, hdx_cell cell);
void flood_free(flood *field);

#endif
