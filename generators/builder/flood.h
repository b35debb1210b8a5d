/* Distances on a board for a head without a body. This flood is kept apart from the solvers', so
 * that tuning a solver cannot change what a seed gives. */
#ifndef GENERATORS_BUILDER_FLOOD_H
#define GENERATORS_BUILDER_FLOOD_H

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

/* The origin is reached even if it is a stone. */
bool flood_from(flood *field, const hdx_board *board, hdx_cell origin, hdx_error *error);
/* With the rest of the snake frozen as stones. */
bool flood_from_head(flood *field, const hdx_puzzle *puzzle, hdx_error *error);
/* To the exit, or HDX_INFINITE, with so many segments behind the head frozen. */
bool flood_head_distance(flood *field, const hdx_puzzle *puzzle, uint32_t frozen,
                         uint32_t *distance, hdx_error *error);
/* HDX_INFINITE for a cell on the board that was not reached. */
uint32_t flood_distance(const flood *field, hdx_cell cell);
void flood_free(flood *field);

/* The two distances that settle most random puzzles. */
typedef struct {
    uint32_t lower; /* the head's to the exit among the stones, or HDX_INFINITE */
    uint32_t upper; /* the same with the body frozen as stones */
} puzzle_bounds;

bool flood_bounds(flood *field, const hdx_puzzle *puzzle, puzzle_bounds *bounds, hdx_error *error);

#endif
