/* The two flood fills that settle most random puzzles. They are kept apart from the solvers', so
 * that tuning a solver cannot change what a seed gives. */
#ifndef GENERATORS_BOUNDS_H
#define GENERATORS_BOUNDS_H

#include "puzzle/puzzle.h"

/* Working memory, which starts as {0}. */
typedef struct {
    hdx_board *visited;
    hdx_cell *queue;
    size_t capacity;
} bounds_workspace;

typedef struct {
    uint32_t lower; /* the head's distance to the exit among the stones, or HDX_INFINITE */
    uint32_t upper; /* the same with the body frozen as stones */
} puzzle_bounds;

bool bounds_find(bounds_workspace *space, const hdx_puzzle *puzzle, puzzle_bounds *bounds,
                 hdx_error *error);
void bounds_workspace_free(bounds_workspace *space);

#endif
