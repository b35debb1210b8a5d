/* Turning a request into orders, and their endings into records. */
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

#include "bench/exec/command.h"
#include "bench/exec/runner_state.h"
#include "bench/support/interrupt.h"
#include "support/error.h"

enum {
    REBUILD_MS = 5000, /* that a program which is being rebuilt is waited for */
    PAUSE_MS = 50,
};

static const solver_config *solver_of(const runner *self, const run_request *request)
{
    return request->variant ? request->variant : &self->all->items[request->solver];
}

static run_terms terms_of(const run_request *request)
{
    return (run_terms){request->limits, request->slice, request->by_cpu_time,
                       request->less_queueing};
}

static work_order order_of(const run_request *request, size_t count)
{
    return (work_order){.solver = request->solver,
                        .count = count,
                        .terms = terms_of(request),
                        .seed = request->seeds ? request->seeds[0] : DEFAULT_SEED};
}

static void share_costs(run_result *records, size_t count, const work_ending *ending)
{
    const uint64_t wall = wall_less_queueing(ending->wall_ns, ending->cpu_ns, ending->queued_ns);
    const uint64_t wall_share = wall / count, cpu_share = ending->cpu_ns / count;
    for (size_t i = 0; i < count; i++) {
        records[i].metrics[HDX_METRIC_WALL] = (double)HDX_MAX(wall_share, 1);
        records[i].metrics[HDX_METRIC_CPU] = (double)cpu_share;
        records[i].metrics[HDX_METRIC_PEAK_RSS] = (double)ending->peak_bytes;
        note_status(&records[i], ending);
    }
}

/* Gives a run that was ended from outside what it had found by then. */
static void rescue(runner *self, const instance_data *instance, size_t slot, run_result *cut_short)
{
    if (atomic_load(&self->shared->rescued) != slot + 1 || hdx_stop_is_fault(cut_short->stop))
        return;
    run_result left = exchange_result(self->shared, slot);
    cut_short->lower = left.lower;
    hdx_error why;
    left.answer = NO_ANSWER;
    problem_check_run(self->problem, instance, &left, &why);
    if (!left.solution)
        return;
    cut_short->lower = HDX_MIN(left.lower, left.upper);
    cut_short->upper = left.upper;
    cut_short->solution = left.solution;
    cut_short->improvements = left.improvements;
    cut_short->improvement_count = left.improvement_count;
}

static bool run_in_worker(runner *self, const run_request *request, run_result *records,
                          size_t *done, hdx_error *error)
{
    const size_t count = exchange_pack(self->shared, self->problem->type->worker,
                                       request->instances, request->seeds, request->count);
    work_order order = order_of(request, count);
    if (request->variant) {
        const char *spec = request->variant->text;
        (void)snprintf(self->shared->program.command, EXCHANGE_COMMAND_BYTES, "%s", spec);
        order.variant = XXH3_64bits(spec, strlen(spec)) | 1;
        order.variant_is_built_in = request->variant->built_in;
    }
    self->has_workers = true;
    if (!runner_order(self, &order, &self->ending, error))
        return false;
    const size_t reported = atomic_load(&self->shared->done);
    *done = HDX_MIN(reported, count);
    for (size_t i = 0; i < *done; i++)
        records[i] = exchange_result(self->shared, i);
    if (self->ending.stop != HDX_STOP_SOLVED && *done < count) {
        records[*done] = result_of_ending(&self->ending, &self->detail);
        rescue(self, request->instances[*done], *done, &records[*done]);
        share_costs(&records[(*done)++], 1, &self->ending);
    } else if (*done > 0) {
        self->ending.wall_ns = (uint64_t)records[*done - 1].metrics[HDX_METRIC_WALL];
        self->ending.cpu_ns = (uint64_t)records[*done - 1].metrics[HDX_METRIC_CPU];
    }
    return true;
}

/* Runs the program on the first `count` of the instances, which may be none. */
static bool start_program(runner *self, const run_request *request, size_t count,
                          program_call *call, hdx_error *error)
{
    solver_history *history = &self->solvers[request->solver];
    const bool is_first = !history->command;
    if (is_first || request->variant) {
        free(history->command);
        history->command = program_command(self->all, solver_of(self, request), error);
    }
    if (!history->command ||
        (is_first && !rebuild_watch_start(&history->files, history->command, error)))
        return false;
    if (ftello(self->input) != 0) {
        rewind(self->input);
        if (ftruncate(fileno(self->input), 0) != 0)
            return HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot write a solver's input");
    }
    const work_order order = order_of(request, HDX_MAX(count, 1));
    call->runner = self;
    call->pattern = history->command;
    call->seed = order.seed;
    call->stream = self->input;
    call->launch = (program_launch){0};
    const bool ok =
        self->problem->type->prepare(self->problem, request->instances, count, call, error) &&
        runner_launch(self, &call->launch, order, &self->ending, error);
    free((char *)call->launch.command);
    call->launch.command = NULL;
    return ok;
}

/* Checks the solutions. Unless it may go past faults, it ends the records at the first that stops a
 * batch. */
static size_t check_solutions(runner *self, const run_request *request, run_result *records,
                              size_t count)
{
    for (size_t i = 0; i < count; i++) {
        problem_check_run(self->problem, request->instances[i], &records[i], &self->illegal);
        if (!self->past_faults && stops_batch(records[i].stop))
            return i + 1;
        if (records[i].reason == self->illegal.message) {
            self->reasons[i].text[0] = '\0';
            reason_append(&self->reasons[i], records[i].reason, strlen(records[i].reason));
            records[i].reason = self->reasons[i].text;
        }
    }
    return count;
}

static bool run_and_read(runner *self, const run_request *request, run_result *records,
                         size_t *done, hdx_error *error)
{
    const work_ending *ending = &self->ending;
    program_call call;
    *done = 0;
    if (!HDX_RESERVE(self->reasons, self->reason_capacity,
                     request->past_faults ? request->count : 1, error) ||
        !start_program(self, request, request->count, &call, error))
        return false;
    if (ending->stop == HDX_STOP_SOLVED)
        return true;

    program_output output = {
        &call,           solver_of(self, request), ending,        self->shared->text,
        request->limits, request->past_faults,     self->reasons, &self->words};
    if (!self->problem->type->read(self->problem, request->instances, request->count, &output,
                                   records, done, error))
        return false;
    if (*done == 0)
        return true;
    self->past_faults = output.past_faults;
    share_costs(records, *done, ending);
    return true;
}

/* The shell's status for a missing program may also be a script's, about one of its own commands on
 * this input. Then the script starts on an empty one. */
static bool fails_to_start_idle(runner *self, const run_request *request, bool *fails,
                                hdx_error *error)
{
    const work_ending ending = self->ending;
    run_request idle = *request;
    idle.limits.seconds = 1;
    idle.by_cpu_time = false;
    program_call call;
    const bool ok = start_program(self, &idle, 0, &call, error);
    *fails = ending_could_not_start(&self->ending);
    self->ending = ending;
    return ok;
}

/* Whether a failure is put down to a rebuild. One with a signal or any output never is. */
static bool find_rebuild(runner *self, const run_request *request, const run_result *first,
                         bool is_waiting, rebuild_sign *sign, hdx_error *error)
{
    solver_history *history = &self->solvers[request->solver];
    *sign = REBUILD_NONE;
    if (!hdx_stop_is_fault(first->stop) || first->exit_status == NO_EXIT_STATUS || first->signal ||
        self->ending.output_size > 0)
        return true;
    *sign = rebuild_watch_look(&history->files, self->ending.wall_ns);
    if (*sign == REBUILD_UNDER_WAY || !ending_could_not_start(&self->ending))
        return true;
    bool is_missing = is_waiting;
    if (!is_missing && history->has_started && self->problem->type->takes_batches &&
        !fails_to_start_idle(self, request, &is_missing, error))
        return false;
    *sign = is_missing ? REBUILD_UNDER_WAY : *sign;
    return true;
}

static bool run_program(runner *self, const run_request *request, run_result *records, size_t *done,
                        hdx_error *error)
{
    solver_history *history = &self->solvers[request->solver];
    rebuild_sign sign = REBUILD_NONE;
    for (int waited_ms = 0;;) {
        if (!run_and_read(self, request, records, done, error) ||
            (*done > 0 && !find_rebuild(self, request, records, waited_ms > 0, &sign, error)))
            return false;
        if (*done == 0)
            return true;
        if (sign == REBUILD_NONE)
            break;
        do {
            (void)usleep(PAUSE_MS * 1000);
            waited_ms += PAUSE_MS;
        } while (rebuild_watch_look(&history->files, 0) != REBUILD_NONE && waited_ms < REBUILD_MS &&
                 !interrupt_signal());
        if (waited_ms >= REBUILD_MS)
            break;
    }
    if (sign == REBUILD_UNDER_WAY ||
        (!history->has_started && ending_could_not_start(&self->ending) &&
         hdx_stop_is_fault(records[0].stop)))
        records[0].stop = HDX_STOP_CANNOT_START;
    else if (records[0].stop == HDX_STOP_CANNOT_START)
        records[0].stop = HDX_STOP_CRASH;
    history->has_started |= records[0].stop != HDX_STOP_CANNOT_START;
    return true;
}

/* The last `count` of the records were timed together. Gives how many records are kept, and sets
 * the clock for another try. */
static size_t discard_disturbed(runner *self, run_request *request, const run_result *records,
                                size_t done, size_t count)
{
    retry_account *account = &self->solvers[request->solver].retries;
    const size_t earlier = done - count;
    for (size_t i = 0; i < earlier; i++)
        retry_note_kept(account, (uint64_t)records[i].metrics[HDX_METRIC_WALL]);
    hdx_stop worst = HDX_STOP_SOLVED;
    for (size_t i = earlier; i < done; i++)
        if (stops_batch(records[i].stop))
            worst = HDX_MAX(worst, records[i].stop);
    const run_terms terms = terms_of(request);
    const bool disturbed = is_disturbed(&terms, &self->ending, worst);
    if (disturbed && request->retry == RETRY_BY_CPU_TIME && worst == HDX_STOP_TIME_LIMIT &&
        !request->by_cpu_time) {
        request->by_cpu_time = true;
        return earlier;
    }
    const bool wanted = request->retry == RETRY_ANY ||
                        (request->retry == RETRY_TIMEOUTS && worst == HDX_STOP_TIME_LIMIT);
    if (disturbed && wanted && retry_granted(account, &self->ending))
        return earlier;
    retry_note_kept(account, self->ending.wall_ns);
    self->disturbed = disturbed;
    return done;
}

bool runner_run(runner *self, const run_request *request, run_result *records, size_t *done,
                hdx_error *error)
{
    const bool program = solver_is_program(solver_of(self, request));
    run_request attempt = *request;
    self->disturbed = self->past_faults = false;
    *done = 0;
    while (*done == 0 && !interrupt_signal()) {
        if (!(program ? run_program : run_in_worker)(self, &attempt, records, done, error))
            return false;
        *done = check_solutions(self, request, records, *done);
        if (*done > 0)
            *done = discard_disturbed(self, &attempt, records, *done, program ? *done : 1);
    }
    return true;
}

bool runner_disturbed(const runner *self)
{
    return self->disturbed;
}

bool runner_read_past_faults(const runner *self)
{
    return self->past_faults;
}

const char *runner_output(const runner *self, size_t *size)
{
    *size = self->ending.output_size;
    return self->shared->text;
}
