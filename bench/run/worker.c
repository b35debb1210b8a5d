#include "bench/run/worker.h"

#include <errno.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bench/run/clock.h"
#include "bench/run/process.h"
#include "bench/run/worker_loop.h"
#include "support/array.h"

/* A solver that keeps its own time limit gets this long to say so, and keeps its counters. */
#define GRACE_NS (50 * NS_PER_MS)

static const char *spec_of(const keeper *self, size_t index)
{
    static const char *const references[REFERENCE_COUNT] = {
        [REFERENCE_PLAIN] = "bfs", [REFERENCE_STRONG] = "auto"};
    const lineup *all = self->all;
    return index < all->count ? all->items[index].text : references[index - all->count];
}

static bool start(keeper *self, size_t index)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    const uint64_t bytes_at_start = process_resident_bytes(getpid());
    const pid_t pid = process_fork_contained();
    if (pid == 0) {
        (void)prctl(PR_SET_NAME, "hdx-worker");
        /* Whatever the solver starts stays its descendant, and so counts against it. */
        (void)prctl(PR_SET_CHILD_SUBREAPER, 1);
        (void)dup2(STDOUT_FILENO, STDERR_FILENO);
        process_close_descriptors(ends[1], ends[1]);
        worker_main(self->all->registry, spec_of(self, index), self->shared, ends[1],
                    bytes_at_start);
    }
    (void)close(ends[1]);
    if (pid < 0) {
        (void)close(ends[0]);
        return false;
    }
    self->workers[index] =
        (worker_handle){.pid = pid, .socket = ends[0], .bytes_at_start = bytes_at_start};
    return true;
}

int worker_end(worker_handle *worker, struct rusage *usage)
{
    const int status = process_end(worker->pid, usage);
    (void)close(worker->socket);
    *worker = (worker_handle){0};
    return status;
}

/* A worker that died while idle is replaced. */
static bool dispatch(keeper *self, const work_order *order)
{
    worker_handle *worker = &self->workers[order->contestant];
    atomic_store(&self->shared->started_ns, now_ns());
    atomic_store(&self->shared->started_cpu_ns, UINT64_MAX);
    if (worker->pid && message_send(worker->socket, order, sizeof *order))
        return true;
    if (worker->pid)
        (void)worker_end(worker, NULL);
    return start(self, order->contestant) && message_send(worker->socket, order, sizeof *order);
}

/* Returns once the worker has replied or must be ended. `blamed` is the run that it was on. */
static ending_kind watch(keeper *self, const work_order *order, worker_reply *reply, size_t *blamed)
{
    const worker_handle *worker = &self->workers[order->contestant];
    const uint64_t allowed_ns = limit_ns(order->limits.seconds) + GRACE_NS;
    for (;;) {
        struct pollfd socket = {.fd = worker->socket};
        keeper_wait(self, &socket, 1, now_ns() + KEEPER_TICK_MS * NS_PER_MS);
        *blamed = atomic_load(&self->shared->done);
        if (socket.revents && message_receive(worker->socket, reply, sizeof *reply))
            return *reply == WORKER_OVER_MEMORY ? ENDED_OUT_OF_MEMORY : ENDED_IN_ORDER;
        if (socket.revents || keeper_child_ended(worker->pid))
            return ENDED_BY_ITSELF;
        const uint64_t started = atomic_load(&self->shared->started_ns);
        if (now_ns() - started > allowed_ns)
            return ENDED_OUT_OF_TIME;
        if (process_tree_bytes(worker->pid) >
            worker_allowance(worker->bytes_at_start, order->limits))
            return ENDED_OUT_OF_MEMORY;
    }
}

void worker_run(keeper *self, const work_order *order, work_ending *ending)
{
    if (!dispatch(self, order)) {
        *ending = (work_ending){.kind = ENDED_SYSTEM_FAILURE, .status = errno};
        return;
    }
    worker_handle *worker = &self->workers[order->contestant];
    worker_reply reply = WORKER_SPENT;
    size_t blamed = 0;
    ending->kind = watch(self, order, &reply, &blamed);
    const bool had_earlier_runs = worker->used || blamed > 0;
    worker->used = true;
    if (reply == WORKER_READY)
        return;

    const uint64_t stopped = now_ns();
    struct rusage usage = {0};
    ending->status = worker_end(worker, &usage);
    keeper_sweep(self);
    const exchange *shared = self->shared;
    const uint64_t cpu = usage_cpu_ns(&usage);
    ending->wall_ns = stopped - HDX_MIN(stopped, atomic_load(&shared->started_ns));
    ending->cpu_ns = cpu - HDX_MIN(cpu, atomic_load(&shared->started_cpu_ns));
    ending->peak_bytes = usage_peak_bytes(&usage);

    /* The run is made again if the one that was too slow ended just in time, or if the memory may
     * have been left over from earlier puzzles. */
    if ((ending->kind == ENDED_OUT_OF_TIME && blamed != atomic_load(&shared->done)) ||
        (ending->kind == ENDED_OUT_OF_MEMORY && had_earlier_runs))
        ending->kind = ENDED_IN_ORDER;
}
