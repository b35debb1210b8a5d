#include "bench/exec/plugin_guard.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/exec/ending.h"
#include "bench/exec/process.h"
#include "bench/support/guard.h"
#include "bench/support/message.h"
#include "support/array.h"
#include "support/error.h"
#include "support/number.h"

enum {
    DEFAULT_SECONDS = 10,
    MOST_SECONDS = 1000000,
    CAME_THROUGH = 113, /* an exit status that no plug-in is likely to choose */
};

typedef struct {
    hdx_registry *registry;
    const char *path;
    hdx_error *error;
    bool ok;
} loading;

static uint64_t allowed_seconds = DEFAULT_SECONDS;
static hdx_error loaded_names; /* "a.so or b.so" */
static pid_t exit_guarded_in;

/* Counts its own pauses, so that time in which the job is suspended does not count. */
static work_ending await(pid_t child)
{
    work_ending ending = {.stop = HDX_STOP_TIME_LIMIT};
    for (uint64_t waited_us = 0; waited_us < allowed_seconds * 1000000;) {
        if (process_has_ended(child)) {
            ending.stop = HDX_STOP_CRASH;
            break;
        }
        const uint64_t pause_us = HDX_MIN(100 + waited_us / 4, 20000);
        (void)usleep((useconds_t)pause_us);
        waited_us += pause_us;
    }
    ending.status = process_end(child, NULL);
    return ending;
}

static void explain(const work_ending *ending, hdx_error *error)
{
    reason_buffer detail;
    if (ending->stop == HDX_STOP_TIME_LIMIT)
        hdx_error_append(error, "took more than %u s; " PLUGIN_GUARD_VARIABLE " sets that limit",
                         (unsigned)allowed_seconds);
    else if (ending->status == 0)
        hdx_error_append(error, "exited");
    else
        hdx_error_append(error, "%s", result_of_ending(ending, &detail).reason);
}

/* A caller that ignores SIGCHLD would leave no status to wait for. */
static pid_t fork_child(void)
{
    (void)fflush(NULL);
    (void)signal(SIGCHLD, SIG_DFL);
    return process_fork_contained();
}

static void load(void *data)
{
    loading *self = data;
    self->ok = hdx_registry_load(self->registry, self->path, self->error);
}

static bool try_in_child(loading *self)
{
    const int complaints = memfd_create("complaints", MFD_CLOEXEC);
    const pid_t child = complaints >= 0 ? fork_child() : -1;
    if (child == 0) {
        exit_guarded_in = 0;
        (void)dup2(complaints, STDERR_FILENO);
        const int null = open("/dev/null", O_RDWR);
        (void)dup2(null, STDIN_FILENO);
        (void)dup2(null, STDOUT_FILENO);
        load(self);
        _exit(CAME_THROUGH);
    }
    work_ending ending = {0};
    if (child > 0)
        ending = await(child);
    else
        HDX_FAIL_ERRNO(self->error, HDX_ERROR_SYSTEM, "cannot try the plug-in %s", self->path);
    if (pread(complaints, ending.complaint, sizeof ending.complaint - 1, 0) < 0)
        ending.complaint[0] = '\0';
    if (complaints >= 0)
        (void)close(complaints);
    if (child < 0 || ending.status == W_EXITCODE(CAME_THROUGH, 0))
        return child > 0;
    HDX_FAIL(self->error, "cannot load the plug-in %s: while loading, it ", self->path);
    explain(&ending, self->error);
    return false;
}

/* The child goes on with the rest of exit(), destructors included. It would lack the threads that
 * they may wait for, so a process with threads goes on by itself. */
static void finish_in_child(int status, void *data)
{
    (void)data;
    if (exit_guarded_in != getpid() || fflush(stdout) != 0 || ferror(stdout) ||
        process_has_threads())
        return;
    const pid_t group = getpgrp(), child = fork_child();
    if (child == 0)
        (void)setpgid(0, group); /* where it may write to the terminal */
    if (child <= 0)
        return;
    const work_ending ending = await(child);
    if (ending.status == W_EXITCODE(status, 0))
        _exit(status);
    hdx_error error;
    HDX_FAIL(&error, "while unloading, the plug-in %.200s ", loaded_names.message);
    explain(&ending, &error);
    print_message("holedox", &error);
    _exit(status ? status : EXIT_FAILURE);
}

void plugin_guard_exit(void)
{
    if (exit_guarded_in)
        (void)on_exit(finish_in_child, NULL);
}

/* Threads that it started may still be in its code when the registry is freed. */
static void keep_loaded(const char *path)
{
    char *resolved = realpath(path, NULL);
    void *library = resolved ? dlopen(resolved, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE) : NULL;
    if (library)
        (void)dlclose(library);
    free(resolved);
}

bool plugin_load_guarded(hdx_registry *registry, const char *path, hdx_error *error)
{
    const char *setting = getenv(PLUGIN_GUARD_VARIABLE);
    if (setting && *setting &&
        !hdx_parse_integer(PLUGIN_GUARD_VARIABLE, setting, 0, MOST_SECONDS, &allowed_seconds,
                           error))
        return false;
    if (allowed_seconds == 0)
        return hdx_registry_load(registry, path, error);
    loading self = {registry, path, error, false};
    if (!try_in_child(&self))
        return false;
    /* A fault need not show every time. */
    const int number = guarded_call(load, &self, 2 * (unsigned)allowed_seconds);
    if (number) {
        HDX_FAIL(error, "cannot load the plug-in %s: while loading, it ", path);
        explain(&(work_ending){number == SIGALRM ? HDX_STOP_TIME_LIMIT : HDX_STOP_CRASH,
                               .status = W_EXITCODE(0, number)},
                error);
    }
    if (self.ok)
        keep_loaded(path);
    hdx_error_append(&loaded_names, "%s%s", exit_guarded_in ? " or " : "", path);
    exit_guarded_in = getpid();
    plugin_guard_exit();
    return self.ok;
}
