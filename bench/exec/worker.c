#include "bench/exec/worker.h"

#include <errno.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bench/exec/watch.h"
#include "bench/exec/worker_loop.h"
#include "bench/support/clock.h"
#include "support/array.h"

/* A solver that keeps its own time limit gets this long to say so, and keeps its counters. */
#define GRACE_NS (50 * NS_PER_MS)
#define LAST_CALL_NS (250 * NS_PER_MS)

static bool start(supervisor *self, const work_order *order)
{
    solver_config who = self->all->items[order->solver];
    if (order->variant) {
        who.text = self->shared->program.command;
        who.built_in = order->variant_is_built_in;
    }
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    const uint64_t bytes_at_start = usage_resident_bytes(getpid());
    const pid_t pid = process_fork_contained();
    if (pid == 0) {
        (void)prctl(PR_SET_NAME, "hdx-worker");
        /* Whatever the solver starts stays its descendant, and so counts against it. */
        (void)prctl(PR_SET_CHILD_SUBREAPER, 1);
        (void)dup2(STDOUT_FILENO, STDERR_FILENO);
        process_close_descriptors(ends[1], ends[1]);
        worker_main(self->all, &who, self->shared, ends[1], bytes_at_start);
    }
    (void)close(ends[1]);
    if (pid < 0) {
        (void)close(ends[0]);
        return false;
    }
    self->workers[order->solver] = (worker_handle){
        .pid = pid, .socket = ends[0], .bytes_at_start = bytes_at_start, .variant = order->variant};
    return true;
}

/* A worker that died while idle is replaced. */
static bool dispatch(supervisor *self, const work_order *order)
{
    worker_handle *worker = &self->workers[order->solver];
    atomic_store(&self->shared->started_ns, now_ns());
    atomic_store(&self->shared->started_cpu_ns, UINT64_MAX);
    if (worker->has_threads)
        (void)kill(worker->pid, SIGCONT);
    if (worker->pid && worker->variant == order->variant &&
        message_send(worker->socket, order, sizeof *order))
        return true;
    if (worker->pid)
        (void)worker_end(worker, NULL);
    return start(self, order) && message_send(worker->socket, order, sizeof *order);
}

/* Returns once the worker has replied or must be ended. `blamed` is the run that it was on. */
static hdx_stop follow(watch *eye, const worker_handle *worker, worker_reply *reply, size_t *blamed)
{
    const exchange *shared = eye->owner->shared;
    for (;;) {
        struct pollfd socket = {.fd = worker->socket};
        watch_wait(eye, &socket, 1, UINT64_MAX);
        *blamed = atomic_load(&shared->done);
        if (socket.revents && message_receive(worker->socket, reply, sizeof *reply))
            return *reply == WORKER_OVER_MEMORY ? HDX_STOP_MEMORY_LIMIT : HDX_STOP_SOLVED;
        if (socket.revents || process_has_ended(worker->pid))
            return HDX_STOP_CRASH;
        if (watch_over_time(eye, atomic_load(&shared->started_ns),
                            atomic_load(&shared->started_cpu_ns), GRACE_NS))
            return HDX_STOP_TIME_LIMIT;
        if (watch_over_memory(eye))
            return HDX_STOP_MEMORY_LIMIT;
    }
}

static void make_last_call(supervisor *self, const worker_handle *worker)
{
    (void)kill(worker->pid, WORKER_LAST_CALL);
    const uint64_t until = now_ns() + LAST_CALL_NS;
    while (!process_has_ended(worker->pid) && now_ns() < until)
        supervisor_wait(self, NULL, 0, until);
}

void worker_run(supervisor *self, const work_order *order, work_ending *ending)
{
    watch eye = watch_start(self, &order->terms, 0, 0);
    if (!dispatch(self, order)) {
        *ending = (work_ending){.stop = HDX_STOP_CANNOT_START, .status = errno};
        return;
    }
    worker_handle *worker = &self->workers[order->solver];
    eye.worker = worker->pid;
    eye.allowed_bytes = worker_allowance(worker->bytes_at_start, order->terms.limits);
    worker_reply reply = WORKER_SPENT;
    size_t blamed = 0;
    ending->stop = follow(&eye, worker, &reply, &blamed);
    watch_finish(&eye, ending);
    const bool had_earlier_runs = worker->used || blamed > 0;
    worker->used = true;
    worker->has_threads = reply == WORKER_HAS_THREADS;
    if (reply == WORKER_READY || reply == WORKER_HAS_THREADS)
        return;

    const exchange *shared = self->shared;
    const uint64_t cpu_before = usage_children_cpu_ns();
    if (ending->stop == HDX_STOP_TIME_LIMIT || ending->stop == HDX_STOP_MEMORY_LIMIT)
        make_last_call(self, worker);
    struct rusage usage = {0};
    ending->status = worker_end(worker, &usage);
    supervisor_sweep(self);
    ending->wall_ns = excess(eye.woke_ns, atomic_load(&shared->started_ns));
    ending->cpu_ns =
        excess(usage_children_cpu_ns() - cpu_before, atomic_load(&shared->started_cpu_ns));
    ending->peak_bytes = HDX_MAX(eye.peak_bytes, usage_peak_bytes(&usage));

    /* The run is made again if the one that was too slow ended just in time, or if the memory may
     * have been left over from earlier instances. */
    if ((ending->stop == HDX_STOP_TIME_LIMIT && blamed != atomic_load(&shared->done)) ||
        (ending->stop == HDX_STOP_MEMORY_LIMIT && had_earlier_runs))
        ending->stop = HDX_STOP_SOLVED;
}
