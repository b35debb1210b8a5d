/* The snake as a problem of the harness. An instance is an hdx_puzzle, and a cost a number of
 * moves. */
#ifndef PROBLEMS_SNAKE_SNAKE_H
#define PROBLEMS_SNAKE_SNAKE_H

#include "bench/problem/problem.h"
#include "puzzle/puzzle.h"

/* The choices of its requests are an input_choice. */
extern const problem snake_problem;

typedef struct {
    instance_visitor *visit;
    void *data;
} puzzle_receiver;

/* The drain of a puzzle_list, whose data is a puzzle_receiver. */
bool snake_hand_over(void *data, hdx_puzzle *puzzle, hdx_error *error);

#endif
