#include "bench/exec/program.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench/exec/spawn.h"
#include "bench/exec/watch.h"
#include "bench/exec/workspace.h"
#include "bench/support/clock.h"
#include "support/array.h"

#define SEED_SETTING "HOLEDOX_SEED="
/* A program that prints more to a file is taken to print without end. */
#define MOST_FILE_BYTES (UINT64_C(4) << 30)

enum {
    PIPE_BYTES = 1 << 20,
};

enum {
    OUTPUT,
    COMPLAINTS,
    STREAM_COUNT,
};

typedef struct {
    pid_t pid;
    struct pollfd streams[STREAM_COUNT]; /* -1 once closed */
    int file;                            /* that the output goes to, or -1 for the exchange */
    int write_error;                     /* the errno of a failed write to it */
    watch eye;
    size_t lines;
    uint64_t last_line_ns, last_line_cpu_ns;
} running_program;

static void close_stream(struct pollfd *stream)
{
    if (stream->fd >= 0)
        (void)close(stream->fd);
    stream->fd = -1;
}

/* It is part of the environment. */
static char seed_setting[sizeof SEED_SETTING + 10] = SEED_SETTING;

bool program_set_environment(const supervisor *self)
{
    char temporary[PATH_MAX];
    return putenv(seed_setting) == 0 &&
           (!self->workspace ||
            setenv("TMPDIR", workspace_file(self->workspace, WORKSPACE_TEMPORARY, temporary), 1) ==
                0);
}

/* The supervisor's own is opened anew, to be read from its start and not written. */
static int open_input(const supervisor *self, const work_order *order)
{
    char own[32];
    (void)snprintf(own, sizeof own, "/proc/self/fd/%d", self->input);
    return open(order->has_input ? self->shared->program.input : own, O_RDONLY | O_CLOEXEC);
}

/* Gives the end that the program writes to. */
static int open_pipe(struct pollfd *stream)
{
    int ends[2] = {-1, -1};
    if (pipe2(ends, O_CLOEXEC) == 0)
        (void)fcntl(ends[0], F_SETFL, O_NONBLOCK);
    stream->fd = ends[0];
    return ends[1];
}

/* Even a file is written through a pipe, which a script cannot truncate by opening /dev/stdout. */
static int open_output(const supervisor *self, const work_order *order, running_program *program)
{
    const char *path = self->shared->program.output;
    if (!order->has_output)
        return open_pipe(&program->streams[OUTPUT]);
    if (!*path)
        return open("/dev/null", O_WRONLY | O_CLOEXEC);
    (void)unlink(path);
    program->file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    const int end = program->file < 0 ? -1 : open_pipe(&program->streams[OUTPUT]);
    (void)fcntl(end, F_SETPIPE_SZ, PIPE_BYTES);
    return end;
}

static bool start(supervisor *self, const work_order *order, running_program *program)
{
    const program_texts *texts = &self->shared->program;
    spawn_request request = {texts->command,
                             order->has_folder ? texts->folder : NULL,
                             {-1, -1, -1},
                             order->terms.limits.bytes,
                             &self->shared->started_ns};
    (void)snprintf(seed_setting, sizeof seed_setting, SEED_SETTING "%" PRIu32, order->seed);
    atomic_store(&self->shared->started_ns, now_ns());
    const bool ready =
        (request.streams[STDIN_FILENO] = open_input(self, order)) >= 0 &&
        (request.streams[STDOUT_FILENO] = open_output(self, order, program)) >= 0 &&
        (request.streams[STDERR_FILENO] = open_pipe(&program->streams[COMPLAINTS])) >= 0;
    program->pid = ready ? spawn_command(&request) : -1;
    for (size_t i = 0; i < HDX_COUNT_OF(request.streams); i++)
        if (request.streams[i] >= 0)
            (void)close(request.streams[i]);
    return program->pid > 0;
}

/* The number of bytes read, which is 0 where none are waiting. */
static size_t read_stream(struct pollfd *stream, char *to, size_t room)
{
    const ssize_t size = stream->fd >= 0 ? read(stream->fd, to, room) : 0;
    if (size == 0 || (size < 0 && errno != EAGAIN))
        close_stream(stream);
    return size > 0 ? (size_t)size : 0;
}

static size_t output_room(const running_program *program, const work_ending *ending)
{
    return (size_t)((program->file < 0 ? EXCHANGE_TEXT_BYTES - 1 : MOST_FILE_BYTES) -
                    ending->output_size);
}

static size_t save_output(running_program *program, work_ending *ending)
{
    char block[1 << 16];
    const size_t size = read_stream(&program->streams[OUTPUT], block,
                                    HDX_MIN(sizeof block, output_room(program, ending)));
    for (size_t saved = 0; saved < size && !program->write_error;) {
        const ssize_t written = write(program->file, block + saved, size - saved);
        program->write_error = written < 0 ? errno : 0;
        saved += (size_t)written;
    }
    ending->output_size += size;
    return size;
}

static size_t read_output(supervisor *self, running_program *program, const work_order *order,
                          work_ending *ending)
{
    if (program->file >= 0)
        return save_output(program, ending);
    char *to = self->shared->text + ending->output_size;
    const size_t size = read_stream(&program->streams[OUTPUT], to, output_room(program, ending));
    ending->output_size += size;
    /* Each line buys time for the next instance; the last buys none. */
    const size_t lines_before = program->lines;
    for (size_t i = 0; i < size && program->lines + 1 < order->count; i++)
        program->lines += to[i] == '\n';
    if (program->lines > lines_before) {
        const watch *eye = &program->eye;
        program->last_line_ns = now_ns();
        /* It may have had the CPU ever since the last look. */
        program->last_line_cpu_ns = eye->last.cpu_ns + (program->last_line_ns - eye->looked_ns);
    }
    return size;
}

static void read_complaints(running_program *program, work_ending *ending)
{
    char text[1 << 16];
    const size_t size = read_stream(&program->streams[COMPLAINTS], text, sizeof text);
    const size_t kept = strlen(ending->complaint);
    memcpy(ending->complaint + kept, text, HDX_MIN(size, sizeof ending->complaint - 1 - kept));
}

static uint64_t instance_started_ns(const supervisor *self, const running_program *program)
{
    const uint64_t started = atomic_load(&self->shared->started_ns);
    return HDX_MAX(started, program->last_line_ns);
}

static hdx_stop follow(supervisor *self, running_program *program, const work_order *order,
                       work_ending *ending)
{
    watch *eye = &program->eye;
    const uint64_t wall_limit =
        limit_ns(order->terms.by_cpu_time ? 0 : order->terms.limits.seconds);
    for (;;) {
        watch_wait(eye, program->streams, STREAM_COUNT,
                   instance_started_ns(self, program) + wall_limit);
        if (program->streams[OUTPUT].revents)
            (void)read_output(self, program, order, ending);
        if (program->streams[COMPLAINTS].revents)
            read_complaints(program, ending);
        if (watch_over_time(eye, instance_started_ns(self, program), program->last_line_cpu_ns, 0))
            return HDX_STOP_TIME_LIMIT;
        if (process_has_ended(program->pid))
            return HDX_STOP_CRASH;
        if (output_room(program, ending) == 0 || program->write_error)
            return HDX_STOP_BAD_OUTPUT;
        if (watch_over_memory(eye))
            return HDX_STOP_MEMORY_LIMIT;
    }
}

static void see_through(supervisor *self, running_program *program, const work_order *order,
                        work_ending *ending)
{
    watch *eye = &program->eye;
    const run_terms *terms = &order->terms;
    const uint64_t own_queued = terms->less_queueing ? usage_queued_ns(getpid()) : 0;
    const uint64_t cpu_before = usage_children_cpu_ns();
    ending->stop = follow(self, program, order, ending);
    watch_finish(eye, ending);
    /* The supervisor's own wait put off the moment at which it saw the end. */
    if (terms->less_queueing)
        ending->queued_ns = HDX_MAX(usage_queued_ns(program->pid), eye->queued_ns) +
                            excess(usage_queued_ns(getpid()), own_queued);
    struct rusage usage = {0};
    ending->status = process_end(program->pid, &usage);
    supervisor_sweep(self);
    while (read_output(self, program, order, ending) > 0)
        continue;
    read_complaints(program, ending);

    ending->wall_ns = excess(eye->woke_ns, atomic_load(&self->shared->started_ns));
    ending->cpu_ns = usage_children_cpu_ns() - cpu_before;
    ending->peak_bytes = HDX_MAX(eye->peak_bytes, usage_peak_bytes(&usage));
    if (terms->by_cpu_time && ending->cpu_ns / order->count > limit_ns(terms->limits.seconds))
        ending->stop = HDX_STOP_TIME_LIMIT;
    if (ending->peak_bytes > eye->allowed_bytes)
        ending->stop = HDX_STOP_MEMORY_LIMIT;
}

void program_run(supervisor *self, const work_order *order, work_ending *ending)
{
    const uint64_t bytes = order->terms.limits.bytes;
    running_program program = {.streams = {{.fd = -1}, {.fd = -1}},
                               .file = -1,
                               .eye =
                                   watch_start(self, &order->terms, 0, bytes ? bytes : UINT64_MAX)};
    if (start(self, order, &program))
        see_through(self, &program, order, ending);
    else
        *ending = (work_ending){.stop = HDX_STOP_CANNOT_START, .status = errno};
    if (program.file >= 0 && close(program.file) != 0)
        program.write_error = errno;
    if (program.write_error)
        *ending = (work_ending){.stop = HDX_STOP_CANNOT_START, .status = program.write_error};
    for (size_t i = 0; i < STREAM_COUNT; i++)
        close_stream(&program.streams[i]);
}
