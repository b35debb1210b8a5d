#include "bench/exec/children.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "bench/support/clock.h"
#include "bench/support/scratch.h"

typedef struct {
    supervisor *self;
    process_visitor *visit;
    void *data;
} stray_search;

static bool is_worker(const supervisor *self, pid_t pid)
{
    for (size_t i = 0; i < self->all->count; i++)
        if (self->workers[i].pid == pid)
            return true;
    return false;
}

static void visit_if_stray(void *data, pid_t child)
{
    const stray_search *search = data;
    if (!is_worker(search->self, child))
        search->visit(search->data, child);
}

void supervisor_visit_strays(supervisor *self, process_visitor *visit, void *data)
{
    process_visit_children(getpid(), visit_if_stray, &(stray_search){self, visit, data});
}

static void end_stray(void *ended, pid_t child)
{
    /* One that may not be signalled, as after sudo, would be waited for without end. */
    if (kill(child, 0) != 0)
        return;
    (void)process_end(child, NULL);
    *(bool *)ended = true;
}

void supervisor_sweep(supervisor *self)
{
    /* The children of each one that is ended become ours. */
    for (bool ended = true; ended && process_has_children();) {
        ended = false;
        supervisor_visit_strays(self, end_stray, &ended);
    }
}

void supervisor_pause_idle(const supervisor *self, pid_t busy)
{
    for (size_t i = 0; i < self->all->count; i++)
        if (self->workers[i].has_threads && self->workers[i].pid != busy)
            (void)kill(self->workers[i].pid, SIGSTOP);
}

int worker_end(worker_handle *worker, struct rusage *usage)
{
    const int status = process_end(worker->pid, usage);
    (void)close(worker->socket);
    *worker = (worker_handle){0};
    return status;
}

void supervisor_end_workers(supervisor *self)
{
    for (size_t i = 0; i < self->all->count; i++)
        if (self->workers[i].pid)
            (void)worker_end(&self->workers[i], NULL);
    supervisor_sweep(self);
}

void supervisor_leave(supervisor *self)
{
    supervisor_end_workers(self);
    scratch_remove(self->workspace);
    _exit(EXIT_SUCCESS);
}

void supervisor_wait(supervisor *self, struct pollfd *watched, size_t count, uint64_t until_ns)
{
    struct pollfd all[2 + SUPERVISOR_MAX_WATCHED] = {{.fd = self->control, .events = POLLIN},
                                                     {.fd = self->child_signals, .events = POLLIN}};
    for (size_t i = 0; i < count; i++)
        all[2 + i] = (struct pollfd){.fd = watched[i].fd, .events = POLLIN};
    const uint64_t now = now_ns();
    const uint64_t wait_ms = until_ns > now ? (until_ns - now + NS_PER_MS - 1) / NS_PER_MS : 0;
    (void)poll(all, 2 + count, (int)wait_ms);

    /* The runner sends nothing while it waits for an ending. */
    if (all[0].revents)
        supervisor_leave(self);
    struct signalfd_siginfo signal_read;
    if (all[1].revents && read(self->child_signals, &signal_read, sizeof signal_read) < 0)
        supervisor_leave(self);
    for (size_t i = 0; i < count; i++)
        watched[i].revents = all[2 + i].revents;
}
