/* What a flood of the board tells of a puzzle before any search. Nothing is stored, so they cost
 * nothing until they are asked for. docs/portfolio.md defines them. */
#ifndef PROBLEMS_SNAKE_FEATURES_H
#define PROBLEMS_SNAKE_FEATURES_H

#include "puzzle/puzzle.h"

/* Each is NAN where it does not exist, or where there is no memory for the flood. */
double puzzle_stone_share(const hdx_puzzle *puzzle);
double puzzle_exit_distance(const hdx_puzzle *puzzle);
double puzzle_body_detour(const hdx_puzzle *puzzle);
double puzzle_head_room(const hdx_puzzle *puzzle);
double puzzle_room_ratio(const hdx_puzzle *puzzle);

#endif
