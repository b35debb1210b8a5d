/* Laying a snake of the draft's length among its stones. Finding a long path is NP-hard, so the
 * effort is bounded: where none is found, the draft is marked as a misfit. */
#ifndef GENERATORS_SNAKE_H
#define GENERATORS_SNAKE_H

#include "generators/draft.h"

void snake_place(puzzle_draft *draft);
void snake_place_at(puzzle_draft *draft, hdx_cell head);
/* For a board without stones, where it succeeds whenever the snake is no larger than the board. */
void snake_place_in_open(puzzle_draft *draft);

/* Swaps head and tail. */
void snake_reverse(puzzle_draft *draft);
/* Moves the tail's end at random, and keeps the snake valid and of the same length. */
void snake_wriggle(puzzle_draft *draft);

#endif
