#include "bench/exec/worker_loop.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/exec/disturbance.h"
#include "bench/exec/process.h"
#include "bench/exec/usage.h"
#include "support/array.h"

enum {
    OWN_BYTES = 12 << 20,    /* code, the instance, and the pages of the exchange that it touches */
    SPENT_BYTES = 256 << 20, /* idle workers must not crowd out the one that is running */
    TEXT_PER_ORDER = 1 << 20,
    MOST_CLOCK_COST_NS = 50000,
};

typedef struct {
    const worker_protocol *protocol;
    void *solver;
    bool built_in; /* so it has no threads and no children */
    _Atomic(record_slot *) running;
    exchange *shared;
    uint64_t bytes_at_start;
    uint64_t stack_bytes;

    size_t text_used;
    uint32_t improvements_used;
} worker_state;

/* The signal handler needs it. */
static worker_state worker;

uint64_t worker_allowance(uint64_t at_start, hdx_limits limits)
{
    return limits.bytes ? at_start + OWN_BYTES + limits.bytes : UINT64_MAX;
}

/* Moves that do not fit are cut short, and so fail the replay. */
static uint32_t store_text(const char *text)
{
    const size_t at = HDX_MIN(worker.text_used, EXCHANGE_TEXT_BYTES - 1);
    const size_t size = strnlen(text, EXCHANGE_TEXT_BYTES - at - 1);
    memcpy(worker.shared->text + at, text, size);
    worker.shared->text[at + size] = '\0';
    worker.text_used = at + size + 1;
    return (uint32_t)at;
}

static void store_record(record_slot *slot, const hdx_record *record)
{
    slot->record = *record;
    slot->improvements_at = worker.improvements_used;
    for (uint32_t i = 0; i < record->improvement_count; i++)
        worker.shared->improvements[worker.improvements_used++] = record->improvements[i];
    slot->moves_at = store_text(record->moves);
    slot->reason_at = record->reason ? store_text(record->reason) : 0;
}

static void mark_rescued(const record_slot *slot)
{
    atomic_store(&worker.shared->rescued, (size_t)(slot - worker.shared->slots) + 1);
}

/* The solver may be halfway through writing its moves, so the runner keeps them only if they
 * replay. */
static void on_last_call(int number)
{
    (void)number;
    record_slot *slot = atomic_load(&worker.running);
    if (slot) {
        store_record(slot, worker.protocol->progress(worker.solver));
        mark_rescued(slot);
    }
    _exit(EXIT_FAILURE);
}

static uint64_t cpu_ns(void)
{
    return clock_ns(CLOCK_PROCESS_CPUTIME_ID) + (worker.built_in ? 0 : usage_children_cpu_ns());
}

/* Waits for those that have ended, so that their time counts. */
static bool has_children(void)
{
    pid_t ended = -1;
    while (!worker.built_in && (ended = waitpid(-1, NULL, WNOHANG)) > 0)
        continue;
    return ended == 0;
}

/* The CPU clock costs a system call, so it is read outside the wall clock. False if the solver has
 * left children. */
static bool solve_timed(record_slot *slot, const run_terms *terms)
{
    const uint64_t queued = terms->less_queueing ? usage_queued_ns(getpid()) : 0;
    const uint64_t cpu_start = cpu_ns();
    atomic_store(&worker.shared->started_cpu_ns, cpu_start);

    atomic_store(&worker.running, slot);
    const uint64_t start = now_ns();
    const hdx_record *record = worker.protocol->solve(worker.solver);
    const uint64_t end = now_ns();
    const bool childless = !has_children();
    uint64_t cpu = excess(cpu_ns(), cpu_start), wall = HDX_MAX(end - start, 1);
    /* One CPU cannot give more time than has passed: the rest went on reading the clocks. */
    if (cpu < wall + MOST_CLOCK_COST_NS)
        cpu = HDX_MIN(cpu, wall);
    const bool late = (terms->by_cpu_time ? cpu : wall) > limit_ns(terms->limits.seconds);
    if (terms->less_queueing)
        wall = wall_less_queueing(wall, cpu, excess(usage_queued_ns(getpid()), queued));

    struct rusage usage = {0};
    (void)getrusage(RUSAGE_SELF, &usage);
    atomic_store(&worker.running, NULL);
    store_record(slot, record);
    slot->record.metrics[HDX_METRIC_WALL] = wall;
    slot->record.metrics[HDX_METRIC_CPU] = cpu;
    slot->record.metrics[HDX_METRIC_PEAK_RSS] = usage_peak_bytes(&usage);
    if (late)
        slot->record.stop = HDX_STOP_TIME_LIMIT;
    return childless;
}

static worker_reply serve(const work_order *order)
{
    exchange *shared = worker.shared;
    const run_terms *terms = &order->terms;
    const uint64_t slice_end = now_ns() + limit_ns(terms->slice);
    worker.protocol->set_limits(worker.solver, terms->limits, terms->by_cpu_time);
    if (!worker.built_in && terms->limits.bytes > worker.stack_bytes)
        process_allow_stack(worker.stack_bytes = terms->limits.bytes);
    worker.text_used = worker.improvements_used = 0;
    size_t offset = 0;
    for (size_t i = 0; i < order->count; i++) {
        record_slot *slot = &shared->slots[i];
        const hdx_record *made = &slot->record;
        const size_t size =
            worker.protocol->load(worker.solver, shared->instances + offset, slot->seed);
        if (size == 0)
            return WORKER_OVER_MEMORY;
        offset += size;
        const bool childless = solve_timed(slot, terms);
        const uint64_t peak = made->metrics[HDX_METRIC_PEAK_RSS];
        if (peak > worker_allowance(worker.bytes_at_start, terms->limits)) {
            mark_rescued(slot);
            return WORKER_OVER_MEMORY;
        }

        const uint64_t now = now_ns();
        atomic_store(&shared->started_ns, now);
        atomic_store(&shared->started_cpu_ns, UINT64_MAX);
        atomic_store(&shared->done, i + 1);
        if (peak > worker.bytes_at_start + SPENT_BYTES || !childless)
            return WORKER_SPENT;
        /* Only the last run of an order can be found disturbed. */
        if (!hdx_stop_is_answer(made->stop) || now > slice_end ||
            made->metrics[HDX_METRIC_WALL] >= DISTURBANCE_LEAST_NS ||
            worker.text_used > TEXT_PER_ORDER || worker.improvements_used >= EXCHANGE_IMPROVEMENTS)
            break;
    }
    return !worker.built_in && process_has_threads() ? WORKER_HAS_THREADS : WORKER_READY;
}

void worker_main(const solver_list *all, const solver_config *who, exchange *shared, int socket,
                 uint64_t bytes_at_start)
{
    const worker_protocol *protocol = solver_list_problem(all)->type->worker;
    worker = (worker_state){.protocol = protocol,
                            .solver = protocol->open(all->registry, who->text),
                            .built_in = who->built_in,
                            .shared = shared,
                            .bytes_at_start = bytes_at_start};
    (void)signal(WORKER_LAST_CALL, on_last_call);
    for (work_order order; message_receive(socket, &order, sizeof order);) {
        const worker_reply reply = worker.solver ? serve(&order) : WORKER_OVER_MEMORY;
        if (!message_send(socket, &reply, sizeof reply))
            break;
    }
    _exit(EXIT_SUCCESS);
}
