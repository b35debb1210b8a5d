/* Running a program: a solver, or a tool such as a checker. This is called in the supervisor. */
#ifndef BENCH_EXEC_PROGRAM_H
#define BENCH_EXEC_PROGRAM_H

#include "bench/exec/children.h"

/* Once, before the first. */
bool program_set_environment(const supervisor *self);
/* Runs the command that is in the exchange. */
void program_run(supervisor *self, const work_order *order, work_ending *ending);

#endif
