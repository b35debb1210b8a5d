#include "bench/exec/supervisor.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/exec/call.h"
#include "bench/exec/program.h"
#include "bench/exec/worker.h"
#include "bench/support/clock.h"

enum {
    SHUTDOWN_NOTICE_MS = 250,
    CPU_TENURE_MS = 500,
};

typedef struct {
    bool free;
    cpu_set_t allowed;
    uint64_t until_ns;
} cpu_choice;

/* A scheduler or a shutdown signals every process in turn. A solver that is hit before the harness
 * has not crashed, so the harness gets a moment to say that it is stopping too. */
static void allow_for_shutdown(supervisor *self, const work_ending *ending)
{
    const int status = ending->status;
    const int number = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128;
    if (ending->stop != HDX_STOP_CRASH ||
        (number != SIGTERM && number != SIGINT && number != SIGHUP && number != SIGKILL))
        return;
    const uint64_t until = now_ns() + SHUTDOWN_NOTICE_MS * NS_PER_MS;
    while (now_ns() < until)
        supervisor_wait(self, NULL, 0, until);
}

static bool pin(pid_t pid, int cpu)
{
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET((size_t)cpu, &only);
    return sched_setaffinity(pid, sizeof only, &only) == 0;
}

static void pin_thread(void *cpu, pid_t thread)
{
    (void)pin(thread, *(const int *)cpu);
}

/* Solvers that sit on different CPUs differ by the CPUs' speeds, so all share one. Unless it was
 * named, the system chooses it anew from time to time, as the supervisor wakes for an order: a
 * fixed one might be shared with another benchmark while others are idle. */
static bool next_order(supervisor *self, cpu_choice *choice, work_order *order)
{
    const bool moving = choice->free && now_ns() >= choice->until_ns &&
                        sched_setaffinity(0, sizeof choice->allowed, &choice->allowed) == 0;
    if (!message_receive(self->control, order, sizeof *order))
        return false;
    int cpu = moving ? sched_getcpu() : -1;
    if (cpu >= 0 && pin(0, cpu)) {
        for (size_t i = 0; i < self->all->count; i++)
            if (self->workers[i].pid)
                process_visit_threads(self->workers[i].pid, pin_thread, &cpu);
        choice->until_ns = now_ns() + CPU_TENURE_MS * NS_PER_MS;
    }
    return true;
}

/* Out of the harness's process group and deaf to signals, it is left to clean up. */
static bool set_up(supervisor *self, int cpu)
{
    sigset_t signals;
    (void)sigfillset(&signals);
    (void)sigprocmask(SIG_SETMASK, &signals, NULL);
    process_reset_signals();
    const struct sigaction ends_only = {.sa_handler = SIG_DFL, .sa_flags = SA_NOCLDSTOP};
    (void)sigaction(SIGCHLD, &ends_only, NULL);
    (void)setpgid(0, 0);
    (void)prctl(PR_SET_NAME, "hdx-supervisor");
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

    const int null = open("/dev/null", O_RDWR);
    if (null < 0 || dup2(null, STDIN_FILENO) < 0 || dup2(null, STDOUT_FILENO) < 0)
        return false;
    process_close_descriptors(self->control, self->input);

    (void)sigemptyset(&signals);
    (void)sigaddset(&signals, SIGCHLD);
    self->child_signals = signalfd(-1, &signals, SFD_CLOEXEC);
    self->workers = calloc(self->all->count + 1, sizeof *self->workers);
    return self->child_signals >= 0 && self->workers && prctl(PR_SET_CHILD_SUBREAPER, 1) == 0 &&
           (cpu == RUNNER_ANY_CPU || pin(0, cpu));
}

static void carry_out(supervisor *self, const work_order *order, work_ending *ending)
{
    if (order->refresh)
        supervisor_end_workers(self);
    else if (order->is_program)
        program_run(self, order, ending);
    else
        worker_run(self, order, ending);
    supervisor_pause_idle(self, 0);
    allow_for_shutdown(self, ending);
}

void supervisor_main(supervisor self, int cpu)
{
    if (!set_up(&self, cpu) || !program_set_environment(&self))
        _exit(EXIT_FAILURE);
    cpu_choice choice = {0};
    choice.free =
        cpu == RUNNER_ANY_CPU && sched_getaffinity(0, sizeof choice.allowed, &choice.allowed) == 0;
    for (work_order order; next_order(&self, &choice, &order);) {
        work_ending ending = {.stop = HDX_STOP_SOLVED};
        carry_out(&self, &order, &ending);
        if (!message_send(self.control, &ending, sizeof ending))
            break;
    }
    supervisor_leave(&self);
}
