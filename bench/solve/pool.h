/* The threads of `solve --jobs`. They solve in any order, and deliver in the order of the input. */
#ifndef BENCH_SOLVE_POOL_H
#define BENCH_SOLVE_POOL_H

#include <jansson.h>

#include "problems/snake/inputs.h"
#include "state/record.h"

typedef struct {
    input_puzzle input;
    const hdx_record *record;
    json_t *certificate; /* or NULL */
    hdx_stop prover_stop;
} solve_task;

typedef struct {
    /* Fills in the task. Each thread has its own `job`, from 0; its record need last only until its
     * next call. */
    bool (*solve)(void *data, size_t job, solve_task *task, hdx_error *error);
    /* Called by one thread at a time, with standard output locked. */
    bool (*deliver)(void *data, const solve_task *task, hdx_error *error);
    void *data;
} solve_steps;

typedef struct solve_pool solve_pool;

solve_pool *solve_pool_new(size_t jobs, solve_steps steps, hdx_error *error);
/* These two are an input_walk's `visit` and `before_read`, with the pool as its data. */
bool solve_pool_add(void *pool, const input_puzzle *input, hdx_error *error);
void solve_pool_publish(void *pool);
/* Delivers all that was added, and frees the pool. It leaves `error` alone unless it fails. */
bool solve_pool_finish(solve_pool *self, hdx_error *error);

#endif
