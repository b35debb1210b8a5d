#include "bench/exec/spawn.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench/exec/process.h"
#include "bench/support/clock.h"
#include "bench/support/command_files.h"
#include "bench/support/shell.h"

enum {
    CHILD_STACK_BYTES = 64 << 10,
    SHELL_NOT_FOUND = 127,
};

typedef struct {
    const spawn_request *request;
    pid_t parent;
    const char *program; /* NULL where it needs a shell */
    char **words;
} child_plan;

/* It shares the parent's memory until it execs. What cannot be started directly is left to the
 * shell, which runs a script without "#!", and says why of the rest. */
static int become(void *data)
{
    const child_plan *plan = data;
    const spawn_request *request = plan->request;
    if (!process_contain(plan->parent) || (request->folder && chdir(request->folder) != 0))
        return SHELL_NOT_FOUND;
    process_allow_stack(request->stack_bytes);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (dup2(request->streams[stream], stream) < 0)
            return SHELL_NOT_FOUND;
    atomic_store(request->started_ns, now_ns());
    if (plan->program)
        (void)execv(plan->program, plan->words);
    (void)execl("/bin/sh", "sh", "-c", request->command, (char *)NULL);
    return SHELL_NOT_FOUND;
}

/* These are programs too, but the shell's own behave otherwise. */
static bool is_built_into_shell(const char *name)
{
    static const char *const names[] = {"echo",    "printf", "kill",   "pwd",   "test", "cd",
                                        "command", "read",   "ulimit", "umask", "wait", NULL};
    for (const char *const *other = names; *other; other++)
        if (strcmp(name, *other) == 0)
            return true;
    return false;
}

pid_t spawn_command(const spawn_request *request)
{
    static _Alignas(max_align_t) unsigned char stack[CHILD_STACK_BYTES];
    char found[PATH_MAX];
    child_plan plan = {request, getpid(), NULL, shell_split(request->command)};
    if (plan.words && strchr(plan.words[0], '/'))
        plan.program = plan.words[0];
    else if (plan.words && !is_built_into_shell(plan.words[0]) &&
             find_on_path(plan.words[0], found))
        plan.program = found;
    const pid_t pid = clone(become, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, &plan);
    free(plan.words);
    return pid;
}
