/* Starting a command in the least time: without a copy of this process, and without a shell where
 * it needs none. */
#ifndef BENCH_EXEC_SPAWN_H
#define BENCH_EXEC_SPAWN_H

#include <stdatomic.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct {
    const char *command;
    const char *folder; /* or NULL */
    int streams[3];     /* its standard input, output and error */
    uint64_t stack_bytes;
    _Atomic uint64_t *started_ns; /* set at the last moment */
} spawn_request;

/* The child is contained as by process_fork_contained(), provided that the caller has no signal
 * handlers and no threads. Gives -1 and errno on failure. */
pid_t spawn_command(const spawn_request *request);

#endif
