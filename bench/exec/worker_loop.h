/* The inside of a worker process. */
#ifndef BENCH_EXEC_WORKER_LOOP_H
#define BENCH_EXEC_WORKER_LOOP_H

#include <signal.h>

#include "bench/exec/exchange.h"
#include "bench/exec/solver_list.h"

/* Has a worker save the bounds and the best solution of its present run, and end. */
#define WORKER_LAST_CALL SIGXCPU

/* Its answer to each order. */
typedef enum {
    WORKER_READY,
    WORKER_HAS_THREADS, /* and is ready */
    WORKER_SPENT,       /* it holds much memory or has children, and should be replaced */
    WORKER_OVER_MEMORY, /* in the run after those that are done */
} worker_reply;

/* The resident bytes that a worker may reach: a solver's limit, and room for the process itself. */
uint64_t worker_allowance(uint64_t at_start, hdx_limits limits);

_Noreturn void worker_main(const solver_list *all, const solver_config *who, exchange *shared,
                           int socket, uint64_t bytes_at_start);

#endif
