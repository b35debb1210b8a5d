/* A puzzle to be drawn, with what a solver made of it. */
#ifndef BENCH_DRAW_PICTURE_H
#define BENCH_DRAW_PICTURE_H

#include "bench/draw/text.h"
#include "state/record.h"

enum {
    HEAT_LEVELS = 9,
};

/* Level i + 1 starts at least[i] expansions. The steps are logarithmic. */
typedef struct {
    uint32_t least[HEAT_LEVELS];
    uint32_t levels;
    uint32_t hottest;
} heat_scale;

/* Starts as {.puzzle = ...}. */
typedef struct {
    const hdx_puzzle *puzzle;
    /* The rest is set by picture_solve(). */
    const char *solver;
    hdx_stop stop;
    uint32_t move_count;
    uint64_t expanded;
    bool shortest;   /* by its solver's word, no solution has fewer moves */
    char *moves;     /* its best solution, also at a limit; or NULL */
    hdx_cell *trail; /* the head's cells from the exit back to its start, then the body */
    uint32_t *heat;  /* for each cell, the expansions with the head there; or NULL */
    heat_scale scale;
} picture;

/* Moves that are not legal are kept in `moves`, but get no trail. */
bool picture_solve(picture *p, hdx_solver *solver, const char *name, bool with_heat,
                   hdx_error *error);
void picture_free(picture *p);
/* Gives pictures of one puzzle the same scale of heat, so that they can be compared. */
void pictures_share_scale(picture *pictures, size_t count);

/* The snake after so many moves. */
scene picture_scene(const picture *p, uint32_t moves_made);

typedef struct {
    char text[128];
} caption;

caption describe_puzzle(const hdx_puzzle *puzzle); /* "5x6, length 4, strict rule" */
caption describe_search(const picture *p);         /* "9 moves, 31 states expanded" */

/* A square of cells that a large board draws as one. */
typedef struct {
    double stones;       /* their share of its cells */
    uint32_t expansions; /* of its hottest cell */
    uint32_t heat;       /* the level of that cell, or 0 */
} block;

/* `at` counts blocks of `side` by `side` cells. */
block picture_block(const picture *p, hdx_cell at, int32_t side);
/* The least side of a block that brings a board within `rows` by `cols` blocks. */
int32_t block_side(const hdx_board *board, int32_t rows, int32_t cols);

static inline int32_t divide_up(int32_t whole, int32_t part)
{
    return (whole + part - 1) / part;
}

#endif
