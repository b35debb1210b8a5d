/* The parts of the snake problem, which snake.c puts together. */
#ifndef PROBLEMS_SNAKE_PARTS_H
#define PROBLEMS_SNAKE_PARTS_H

#include "bench/exec/command.h"

extern const instance_format snake_format;
extern const instance_view snake_view;
extern const worker_protocol snake_worker;
extern const reference_protocol snake_references;

bool snake_reproduce(FILE *out, const reproduction *run, hdx_error *error);

#endif
