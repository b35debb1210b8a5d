/* Watching one order from the supervisor: its memory, its time, and the time that was taken from
 * it. An order that ends before the first look costs no system call but the wait. */
#ifndef BENCH_EXEC_WATCH_H
#define BENCH_EXEC_WATCH_H

#include "bench/exec/children.h"
#include "bench/exec/usage.h"

typedef struct {
    supervisor *owner;
    const run_terms *terms;
    pid_t worker; /* 0 for a program, which is every descendant that is no worker's */
    uint64_t allowed_bytes;

    uint64_t woke_ns, looked_ns;
    bool looked;
    tree_usage last;
    uint64_t peak_bytes;
    uint64_t weighed_bytes, weigh_again_ns;
    uint64_t queued_ns;  /* behind other work */
    uint64_t stopped_ns; /* the solver alone, perhaps by itself */
    uint64_t stalled_ns; /* the supervisor too */
    bool suspended;
} watch;

watch watch_start(supervisor *owner, const run_terms *terms, pid_t worker, uint64_t allowed_bytes);
/* As supervisor_wait(), but returns by the next look at the solver, and takes it. */
void watch_wait(watch *self, struct pollfd *watched, size_t count, uint64_t until_ns);
/* Whether an instance that was begun at these times, on the wall and of the solver's CPU, is over
 * its limit by more than `grace_ns`. */
bool watch_over_time(const watch *self, uint64_t started_ns, uint64_t started_cpu_ns,
                     uint64_t grace_ns);
/* Sets what the ending says of lost time. The solver must not have been waited for yet. */
void watch_finish(watch *self, work_ending *ending);

static inline bool watch_over_memory(const watch *self)
{
    return self->peak_bytes > self->allowed_bytes;
}

#endif
