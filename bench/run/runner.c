#include "bench/run/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/run/answers.h"
#include "bench/run/interrupt.h"
#include "bench/run/keeper.h"
#include "formats/format.h"
#include "support/array.h"
#include "support/error.h"

enum {
    PLAIN_REFERENCE_EXPANSIONS = 2000000,
};

struct runner {
    const lineup *all;
    exchange *shared;
    FILE *input;
    pid_t keeper; /* 0 once it has ended */
    int control;
    attempt_detail detail;
};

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

static bool open_channels(runner *self, int *keeper_end)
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
    *keeper_end = ends[1];
    return true;
}

static bool fork_keeper(runner *self, int cpu)
{
    int keeper_end = -1;
    if (!open_channels(self, &keeper_end))
        return false;
    /* A plug-in that calls exit() would write what is buffered a second time. */
    (void)fflush(NULL);
    const pid_t pid = fork();
    if (pid == 0)
        keeper_main((keeper){.all = self->all,
                             .shared = self->shared,
                             .control = keeper_end,
                             .input = fileno(self->input)},
                    cpu);
    (void)close(keeper_end);
    self->keeper = HDX_MAX(pid, 0);
    return pid > 0;
}

runner *runner_start(const lineup *all, int cpu, hdx_error *error)
{
    runner *self = malloc(sizeof *self);
    if (self)
        *self = (runner){.all = all, .control = -1};
    if (self && fork_keeper(self, cpu))
        return self;
    HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot start a process for the solvers");
    runner_stop(self);
    return NULL;
}

/* It ends all its descendants first. */
static void dismiss_keeper(runner *self)
{
    if (!self->keeper)
        return;
    (void)shutdown(self->control, SHUT_RDWR);
    (void)TEMP_FAILURE_RETRY(waitpid(self->keeper, NULL, 0));
    self->keeper = 0;
}

void runner_stop(runner *self)
{
    if (!self)
        return;
    dismiss_keeper(self);
    if (self->control >= 0)
        (void)close(self->control);
    if (self->input)
        (void)fclose(self->input);
    if (self->shared)
        (void)munmap(self->shared, sizeof(exchange));
    free(self);
}

/* After an interrupt the ending is ENDED_IN_ORDER, and the keeper has gone. */
static bool place_order(runner *self, const work_order *order, work_ending *ending,
                        hdx_error *error)
{
    *ending = (work_ending){.kind = ENDED_IN_ORDER};
    atomic_store(&self->shared->done, 0);
    struct pollfd watched[] = {{.fd = self->control, .events = POLLIN},
                               {.fd = interrupt_descriptor(), .events = POLLIN}};
    const bool sent = !interrupt_signal() && message_send(self->control, order, sizeof *order) &&
                      TEMP_FAILURE_RETRY(poll(watched, HDX_COUNT_OF(watched), -1)) > 0;
    if (interrupt_signal()) {
        dismiss_keeper(self);
        return true;
    }
    if (!sent || !message_receive(self->control, ending, sizeof *ending))
        return HDX_FAIL_SYSTEM(error, "the process that runs the solvers has died");
    errno = ending->status;
    return ending->kind != ENDED_SYSTEM_FAILURE ||
           HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot start a process for a solver");
}

bool runner_refresh(runner *self, hdx_error *error)
{
    work_ending ending;
    return place_order(self, &(work_order){.refresh = true}, &ending, error);
}

static work_order order_for(const run_request *request, size_t count)
{
    return (work_order){.contestant = request->contestant,
                        .count = count,
                        .limits = request->limits,
                        .slice = request->slice};
}

static void share_costs(attempt *attempts, size_t count, const work_ending *ending)
{
    for (size_t i = 0; i < count; i++) {
        attempts[i].wall_ns = HDX_MAX(ending->wall_ns / count, 1);
        attempts[i].cpu_ns = ending->cpu_ns / count;
        attempts[i].peak_bytes = ending->peak_bytes;
    }
}

static attempt attempt_from(const exchange *shared, const result_slot *slot)
{
    attempt made = {.outcome = ATTEMPT_ANSWERED,
                    .answer = HDX_ANSWER_UNKNOWN,
                    .detail = "",
                    .wall_ns = slot->wall_ns,
                    .cpu_ns = slot->cpu_ns,
                    .peak_bytes = slot->peak_bytes,
                    .has_counters = true};
    memcpy(made.counters, slot->counters, sizeof made.counters);
    if (slot->outcome == HDX_SOLVED) {
        made.answer = HDX_MIN(slot->answer, (uint32_t)INT32_MAX);
        made.moves = shared->text + slot->moves_at % EXCHANGE_TEXT_BYTES;
    } else if (slot->outcome == HDX_UNSOLVABLE) {
        made.answer = HDX_ANSWER_UNSOLVABLE;
    } else if (slot->outcome == HDX_MEMORY_LIMIT) {
        made.outcome = ATTEMPT_MEMORY_LIMIT;
        made.detail = "ran out of memory";
    } else if (slot->outcome == HDX_EXPANSION_LIMIT) {
        made.outcome = ATTEMPT_EXPANSION_LIMIT;
        made.detail = "reached the limit on expansions";
    } else {
        made.outcome = ATTEMPT_TIME_LIMIT;
        made.detail = "ran out of time";
    }
    return made;
}

static bool run_in_worker(runner *self, const run_request *request, attempt *attempts, size_t *done,
                          hdx_error *error)
{
    exchange *shared = self->shared;
    const work_order order =
        order_for(request, exchange_pack(shared, request->puzzles, request->count));
    work_ending ending;
    if (!place_order(self, &order, &ending, error))
        return false;
    const size_t reported = atomic_load(&shared->done);
    *done = HDX_MIN(reported, order.count);
    shared->text[EXCHANGE_TEXT_BYTES - 1] = '\0';
    for (size_t i = 0; i < *done; i++)
        attempts[i] = attempt_from(shared, &shared->slots[i]);
    if (ending.kind != ENDED_IN_ORDER && *done < order.count) {
        attempts[*done] = attempt_cut_short(&ending, &self->detail);
        share_costs(&attempts[(*done)++], 1, &ending);
    }
    return true;
}

static bool write_input(FILE *input, const run_request *request, hdx_error *error)
{
    rewind(input);
    if (ftruncate(fileno(input), 0) != 0)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot write a solver's input");
    const hdx_format format = hdx_format_for_rule(request->puzzles[0]->rule);
    for (size_t i = 0; i < request->count; i++)
        if (request->write ? !request->write(input, i, request->write_data, error)
                           : !hdx_write_puzzle(input, format, request->puzzles[i], error))
            return false;
    return hdx_write_end(input, format, error);
}

static bool run_program(runner *self, const run_request *request, attempt *attempts, size_t *done,
                        hdx_error *error)
{
    const work_order order = order_for(request, request->count);
    work_ending ending;
    if (!write_input(self->input, request, error) || !place_order(self, &order, &ending, error))
        return false;
    if (ending.kind != ENDED_IN_ORDER) {
        *done = answers_read(self->shared->text, &ending, order.count, attempts, &self->detail);
        share_costs(attempts, *done, &ending);
    }
    return true;
}

static void replay(attempt *made, const hdx_puzzle *puzzle, attempt_detail *detail)
{
    if (made->outcome != ATTEMPT_ANSWERED || !made->moves)
        return;
    hdx_error why;
    const size_t length = strlen(made->moves);
    if ((int64_t)length != made->answer)
        HDX_FAIL(&why, "gave %zu moves", length);
    else if (hdx_replay(puzzle, made->moves, &why))
        return;
    (void)snprintf(detail->text, sizeof detail->text, "answered %" PRId64 ", but %.200s",
                   made->answer, why.message);
    made->outcome = ATTEMPT_ILLEGAL_MOVES;
    made->detail = detail->text;
}

bool runner_run(runner *self, const run_request *request, attempt *attempts, size_t *done,
                hdx_error *error)
{
    const bool program = request->contestant < self->all->count &&
                         contestant_is_program(&self->all->items[request->contestant]);
    *done = 0;
    while (*done == 0 && !interrupt_signal())
        if (!(program ? run_program : run_in_worker)(self, request, attempts, done, error))
            return false;
    for (size_t i = 0; i < *done; i++) {
        replay(&attempts[i], request->puzzles[i], &self->detail);
        if (attempts[i].outcome != ATTEMPT_ANSWERED)
            *done = i + 1;
    }
    return true;
}

bool runner_consult(runner *self, const hdx_puzzle *puzzle, hdx_limits limits, bool quick,
                    int64_t *answer, hdx_error *error)
{
    *answer = HDX_ANSWER_UNKNOWN;
    for (size_t which = quick ? REFERENCE_STRONG : REFERENCE_PLAIN;
         which < REFERENCE_COUNT && *answer == HDX_ANSWER_UNKNOWN; which++) {
        run_request request = {.contestant = self->all->count + which,
                               .puzzles = &puzzle,
                               .count = 1,
                               .limits = limits};
        if (which == REFERENCE_PLAIN)
            request.limits.expansions = PLAIN_REFERENCE_EXPANSIONS;
        attempt made;
        size_t done = 0;
        if (!runner_run(self, &request, &made, &done, error))
            return false;
        if (done == 1 && made.outcome == ATTEMPT_ANSWERED)
            *answer = made.answer;
    }
    return true;
}
