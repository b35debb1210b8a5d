/* Running an external solver, or a built-in one as a program. This is called in the keeper. */
#ifndef BENCH_RUN_PROGRAM_H
#define BENCH_RUN_PROGRAM_H

#include "bench/run/keeper.h"

/* Runs the contestant's command on the keeper's input file. */
void program_run(keeper *self, const work_order *order, work_ending *ending);

#endif
