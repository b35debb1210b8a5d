/* The supervisor: a small process that starts, watches and ends all that runs a solver's code.
 *
 * It is forked before the harness grows, since a child's peak memory includes its parent's. It
 * adopts orphans, so nothing escapes it, and it outlives even a killed harness just long enough to
 * end them all.
 *
 * It limits memory by watching resident sizes. A limit on address space would turn running out of
 * memory into a crash, and would stop sanitizers and virtual machines from starting at all. */
#ifndef BENCH_EXEC_SUPERVISOR_H
#define BENCH_EXEC_SUPERVISOR_H

#include "bench/exec/children.h"

/* Serves orders until the runner has gone. The caller fills in the members before `child_signals`.
 */
_Noreturn void supervisor_main(supervisor self, int cpu);

#endif
