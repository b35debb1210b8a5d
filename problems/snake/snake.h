/* The snake as a problem of the harness. An instance is an hdx_puzzle, and a cost a number of
 * moves. */
#ifndef PROBLEMS_SNAKE_SNAKE_H
#define PROBLEMS_SNAKE_SNAKE_H

#include "bench/problem/problem.h"
#include "puzzle/puzzle.h"

extern const problem snake_problem;

#endif
