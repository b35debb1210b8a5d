/* Workers: a process for each built-in or plug-in solver, which times its own runs. These are
 * called in the keeper. */
#ifndef BENCH_RUN_WORKER_H
#define BENCH_RUN_WORKER_H

#include <sys/resource.h>

#include "bench/run/keeper.h"

/* Has the contestant's worker, started if need be, solve the exchange's puzzles. */
void worker_run(keeper *self, const work_order *order, work_ending *ending);
/* Gives its status, as from wait(). */
int worker_end(worker_handle *worker, struct rusage *usage);

#endif
