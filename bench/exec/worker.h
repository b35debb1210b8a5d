/* Workers: a process for each built-in or plug-in solver, which times its own runs. These are
 * called in the supervisor. */
#ifndef BENCH_EXEC_WORKER_H
#define BENCH_EXEC_WORKER_H

#include "bench/exec/children.h"

/* Has the solver's worker, started if need be, solve the exchange's instances. */
void worker_run(supervisor *self, const work_order *order, work_ending *ending);

#endif
