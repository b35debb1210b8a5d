/* What a puzzle costs a program, for `gen --hard-for`. */
#ifndef BENCH_GEN_PROGRAM_COST_H
#define BENCH_GEN_PROGRAM_COST_H

#include "bench/check/input_style.h"
#include "generators/request.h"

/* Starts as {0}. */
typedef struct {
    solver_list list;
    runner *runner;
    size_t copies; /* of the puzzle in each process, so that starting one counts for less */
} program_cost;

/* Where request->hard_for is a command or LABEL=COMMAND, and not a solver's spec, this sets the
 * request's meter. Call program_cost_free() even after a failure. */
bool program_cost_start(program_cost *self, gen_request *request, const hdx_registry *registry,
                        hdx_error *error);
void program_cost_free(program_cost *self);

#endif
