/* A puzzle in the making, and the steps that families share. */
#ifndef GENERATORS_DRAFT_H
#define GENERATORS_DRAFT_H

#include "generators/random.h"
#include "puzzle/puzzle.h"

typedef struct {
    random_source *random;
    hdx_board *board;
    hdx_cell snake[HDX_MAX_LENGTH];
    uint32_t length;
    hdx_cell exit;
    bool random_exit;   /* otherwise it stays where it is */
    bool free_exit;     /* the snake should keep off an exit that is not random */
    const char *misfit; /* why the draft is no puzzle, or NULL */
    uint64_t work;      /* cells handled, which counts against the budget */
    hdx_board *taken;   /* scratch, of the board's size */
} puzzle_draft;

/* An empty board with the exit in the top left corner. */
bool draft_start(puzzle_draft *draft, uint32_t rows, uint32_t cols, hdx_error *error);
/* The same on a board that is shared, and so must not be changed. */
bool draft_start_on(puzzle_draft *draft, hdx_board *board, hdx_error *error);
/* Gives the puzzle, which shares the board; or NULL for a misfit. */
bool draft_finish(puzzle_draft *draft, hdx_rule rule, hdx_puzzle **puzzle, hdx_error *error);
void draft_free(puzzle_draft *draft);

/* Makes `taken` a copy of the board. */
void draft_take_stones(puzzle_draft *draft);
/* Draws a cell that has no stone on `board`. False if there is none. */
bool draft_pick_open(puzzle_draft *draft, const hdx_board *board, hdx_cell *cell);
/* Once the snake lies: moves a random exit to a cell without stone or snake. */
void draft_place_exit(puzzle_draft *draft);
/* Adds a stone to each cell with the given chance, except under the snake and on the exit. */
void draft_scatter(puzzle_draft *draft, uint32_t per_thousand);
/* Lays or clears stones on the part of a rectangle that is on the board. */
void draft_fill(puzzle_draft *draft, hdx_cell corner, int32_t rows, int32_t cols, bool stone);
/* The index of the segment on a cell among the first `count`, or `count` if there is none. */
uint32_t draft_segment_at(const puzzle_draft *draft, hdx_cell cell, uint32_t count);

static inline bool draft_covers(const puzzle_draft *draft, hdx_cell cell)
{
    return draft_segment_at(draft, cell, draft->length) < draft->length;
}

#endif
