/* Starting and stopping a runner, and passing orders to its supervisor. */
#include "bench/exec/runner_state.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/exec/process.h"
#include "bench/exec/supervisor.h"
#include "bench/support/interrupt.h"
#include "support/array.h"
#include "support/error.h"

/* A channel must not get the number of a closed standard stream, since children replace those. */
static void occupy_standard_descriptors(void)
{
    int fd = -1;
    do
        fd = open("/dev/null", O_RDONLY);
    while (fd >= 0 && fd <= STDERR_FILENO);
    if (fd >= 0)
        (void)close(fd);
}

static bool open_channels(runner *self, int *supervisor_end)
{
    occupy_standard_descriptors();
    void *shared = mmap(NULL, sizeof(exchange), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (shared == MAP_FAILED)
        return false;
    self->shared = shared;
    const int input = memfd_create("puzzles", MFD_CLOEXEC);
    if (input < 0)
        return false;
    self->input = fdopen(input, "w");
    if (!self->input) {
        (void)close(input);
        return false;
    }
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    self->control = ends[0];
    *supervisor_end = ends[1];
    return true;
}

static bool fork_supervisor(runner *self, int cpu)
{
    int supervisor_end = -1;
    if (!open_channels(self, &supervisor_end))
        return false;
    /* A plug-in that calls exit() would write what is buffered a second time. */
    (void)fflush(NULL);
    const pid_t pid = fork();
    if (pid == 0)
        supervisor_main((supervisor){.all = self->all,
                                     .shared = self->shared,
                                     .control = supervisor_end,
                                     .input = fileno(self->input),
                                     .workspace = self->workspace.root},
                        cpu);
    (void)close(supervisor_end);
    self->supervisor = HDX_MAX(pid, 0);
    return pid > 0;
}

/* Threads that a plug-in started as it loaded stay in this process, where they serve no solver. */
static void demote_thread(void *data, pid_t thread)
{
    (void)data;
    if (thread != getpid())
        (void)sched_setscheduler(thread, SCHED_IDLE, &(struct sched_param){0});
}

runner *runner_start(const solver_list *all, int cpu, hdx_error *error)
{
    process_visit_threads(getpid(), demote_thread, NULL);
    runner *self = calloc(1, sizeof *self + all->count * sizeof self->solvers[0]);
    if (self) {
        self->all = all;
        self->solver_count = all->count;
        self->problem = solver_list_problem(all);
        self->control = -1;
    }
    if (self && self->problem->type->uses_files && !workspace_open(&self->workspace, error)) {
        runner_stop(self);
        return NULL;
    }
    if (self && fork_supervisor(self, cpu))
        return self;
    HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot start a process for the solvers");
    runner_stop(self);
    return NULL;
}

/* It ends all its descendants first. */
static void dismiss_supervisor(runner *self)
{
    if (!self->supervisor)
        return;
    (void)shutdown(self->control, SHUT_RDWR);
    (void)TEMP_FAILURE_RETRY(waitpid(self->supervisor, NULL, 0));
    self->supervisor = 0;
}

void runner_stop(runner *self)
{
    if (!self)
        return;
    dismiss_supervisor(self);
    if (self->control >= 0)
        (void)close(self->control);
    if (self->input)
        (void)fclose(self->input);
    if (self->shared)
        (void)munmap(self->shared, sizeof(exchange));
    workspace_close(&self->workspace);
    for (size_t i = 0; i < self->solver_count; i++) {
        free(self->solvers[i].command);
        rebuild_watch_free(&self->solvers[i].files);
    }
    free(self->reasons);
    free(self);
}

bool runner_order(runner *self, const work_order *order, work_ending *ending, hdx_error *error)
{
    *ending = (work_ending){.stop = HDX_STOP_SOLVED};
    atomic_store(&self->shared->done, 0);
    atomic_store(&self->shared->rescued, 0);
    struct pollfd watched[] = {{.fd = self->control, .events = POLLIN},
                               {.fd = interrupt_descriptor(), .events = POLLIN}};
    const bool sent = !interrupt_signal() && message_send(self->control, order, sizeof *order) &&
                      TEMP_FAILURE_RETRY(poll(watched, HDX_COUNT_OF(watched), -1)) > 0;
    if (interrupt_signal()) {
        dismiss_supervisor(self);
        return true;
    }
    if (!sent || !message_receive(self->control, ending, sizeof *ending))
        return HDX_FAIL_SYSTEM(error, "the process that runs the solvers has died");
    errno = ending->status;
    return ending->stop != HDX_STOP_CANNOT_START ||
           HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot start a process for a solver%s",
                          order->has_output ? ", or keep its output" : "");
}

bool runner_refresh(runner *self, hdx_error *error)
{
    work_ending ending;
    const bool needed = self->has_workers;
    self->has_workers = false;
    return !needed || runner_order(self, &(work_order){.refresh = true}, &ending, error);
}

static bool pass_text(char *to, size_t room, const char *text, hdx_error *error)
{
    return !text || memccpy(to, text, '\0', room) ||
           HDX_FAIL(error, "a command or path is longer than %zu bytes: %.60s", room - 1, text);
}

bool runner_launch(runner *self, const program_launch *launch, work_order order,
                   work_ending *ending, hdx_error *error)
{
    program_texts *texts = &self->shared->program;
    order.is_program = true;
    order.has_input = launch->input;
    order.has_output = launch->output;
    order.has_folder = launch->folder;
    return pass_text(texts->command, sizeof texts->command, launch->command, error) &&
           pass_text(texts->input, sizeof texts->input, launch->input, error) &&
           pass_text(texts->output, sizeof texts->output, launch->output, error) &&
           pass_text(texts->folder, sizeof texts->folder, launch->folder, error) &&
           runner_order(self, &order, ending, error);
}

bool runner_run_tool(runner *self, const program_launch *launch, hdx_limits limits,
                     work_ending *ending, hdx_error *error)
{
    return runner_launch(self, launch,
                         (work_order){.count = 1, .terms.limits = limits, .seed = DEFAULT_SEED},
                         ending, error);
}

char *runner_tool_output(runner *self, const work_ending *ending)
{
    self->shared->text[HDX_MIN(ending->output_size, (size_t)EXCHANGE_TEXT_BYTES - 1)] = '\0';
    return self->shared->text;
}

workspace *runner_workspace(runner *self)
{
    return &self->workspace;
}
