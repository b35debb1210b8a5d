/* The supervisor's children: waiting for them, and ending them. */
#ifndef BENCH_EXEC_CHILDREN_H
#define BENCH_EXEC_CHILDREN_H

#include <poll.h>
#include <sys/types.h>

#include "bench/exec/exchange.h"
#include "bench/exec/process.h"
#include "bench/exec/solver_list.h"

typedef struct {
    pid_t pid; /* 0 while there is none */
    int socket;
    bool used;
    bool has_threads; /* so it is stopped between orders */
    uint64_t bytes_at_start;
    uint64_t variant; /* as in the order that started it */
} worker_handle;

typedef struct {
    const solver_list *all;
    exchange *shared;
    int control;     /* the socket to the runner */
    int input;       /* a file in memory: the programs' standard input */
    char *workspace; /* which it removes as it leaves; or NULL */
    int child_signals;
    worker_handle *workers; /* one for each solver */
} supervisor;

enum {
    SUPERVISOR_MAX_WATCHED = 2,
};

/* Waits for one of the descriptors, a child's end, or the time `until_ns`. If the runner has gone,
 * it ends everything and does not return. */
void supervisor_wait(supervisor *self, struct pollfd *watched, size_t count, uint64_t until_ns);
/* Stops each worker that has threads, but for the `busy` one. Resuming a job wakes them too, so
 * this is repeated. */
void supervisor_pause_idle(const supervisor *self, pid_t busy);
/* Visits each child that is no worker. */
void supervisor_visit_strays(supervisor *self, process_visitor *visit, void *data);
/* Ends those, and their descendants. */
void supervisor_sweep(supervisor *self);

/* Gives its status, as from wait(). */
int worker_end(worker_handle *worker, struct rusage *usage);
void supervisor_end_workers(supervisor *self);
/* Ends them all, and then this process. */
_Noreturn void supervisor_leave(supervisor *self);

#endif
