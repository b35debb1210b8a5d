#include "state/run.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "support/array.h"

enum {
    EXPANSIONS_BETWEEN_CHECKS = 256,
    WORK_FOR_AN_EXPANSION = 1 << 10,
    /* More than this is given back after a puzzle, so that it does not crowd out the next. */
    MOST_BYTES_KEPT = 16 << 20,
};

static double read_clock(clockid_t clock)
{
    struct timespec time;
    (void)clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* The CPU's clock costs a system call, so the wall clock stands in for it over a millisecond. The
 * time may therefore step back by that much. */
static double now(hdx_run *run)
{
    const double wall = read_clock(CLOCK_MONOTONIC);
    if (!run->by_cpu_time)
        return wall;
    if (wall - run->wall_read > 1e-3) {
        run->wall_read = wall;
        run->cpu_read = read_clock(CLOCK_PROCESS_CPUTIME_ID);
    }
    return run->cpu_read + (wall - run->wall_read);
}

static void schedule_check(hdx_run *run)
{
    run->next_check = run->record.metrics[HDX_METRIC_EXPANDED];
    if (!run->observer)
        run->next_check += EXPANSIONS_BETWEEN_CHECKS;
    if (run->limits.expansions)
        run->next_check = HDX_MIN(run->next_check, run->limits.expansions);
}

void hdx_run_begin(hdx_run *run)
{
    run->record = hdx_record_of_stop(HDX_STOP_SOLVED, NULL);
    memset(&run->record.metrics[HDX_METRIC_EXPANDED], 0, HDX_COUNTER_COUNT * sizeof(uint64_t));
    run->stopped = false;
    run->puzzle_number++;
    run->work_left = HDX_WORK_BETWEEN_CHECKS;
    run->work_done = 0;
    run->most_work = INT64_MAX;
    if (run->limits.seconds > 0 || run->reports_improvements)
        run->started = now(run);
    schedule_check(run);
}

static void free_buffers(hdx_run *run, const hdx_buffer *spared)
{
    for (hdx_buffer *buffer = run->buffers; buffer; buffer = buffer->next) {
        if (buffer == spared)
            continue;
        free(buffer->data);
        run->held_bytes -= buffer->capacity;
        buffer->data = NULL;
        buffer->capacity = buffer->charged = 0;
    }
}

/* A complete search proves what its promise says, and no more. */
static void conclude(hdx_run *run)
{
    hdx_record *record = &run->record;
    if (record->upper != HDX_INFINITE) {
        record->answer = (int32_t)HDX_MIN(record->upper, INT32_MAX);
        hdx_run_raise_lower(run, hdx_least_optimum(record->upper, run->promise));
    } else if (run->promise < HDX_PROMISE_LEGAL || record->lower == HDX_INFINITE) {
        record->stop = HDX_STOP_UNSOLVABLE;
        record->answer = HDX_ANSWER_UNSOLVABLE;
        record->lower = HDX_INFINITE;
    } else {
        (void)hdx_run_give_up(run, "found no solution, which does not show that there is none");
    }
}

void hdx_run_end(hdx_run *run, bool answered)
{
    if (answered) {
        /* A limit may have been reached just as the bounds met. */
        run->record.stop = HDX_STOP_SOLVED;
        run->record.reason = NULL;
        run->stopped = false;
        conclude(run);
    } else if (!run->stopped) {
        hdx_run_stop(run, HDX_STOP_MEMORY_LIMIT);
        run->record.reason = "stopped without a reason, which counts as a failed allocation";
    }
    run->record.lower = HDX_MIN(run->record.lower, run->record.upper);
    hdx_run_trim(run, MOST_BYTES_KEPT);
}

void hdx_run_trim(hdx_run *run, uint64_t bytes)
{
    if (run->held_bytes > bytes)
        free_buffers(run, &run->moves);
}

void hdx_run_clear(hdx_run *run)
{
    free_buffers(run, NULL);
}

bool hdx_run_stop(hdx_run *run, hdx_stop stop)
{
    if (!run->stopped)
        run->record.stop = stop;
    run->stopped = true;
    run->next_check = 0;
    run->work_left = 0;
    return false;
}

bool hdx_run_give_up(hdx_run *run, const char *reason)
{
    if (!run->stopped && reason && snprintf(run->reason, sizeof run->reason, "%s", reason) > 0)
        run->record.reason = run->reason;
    return hdx_run_stop(run, HDX_STOP_GAVE_UP);
}

void hdx_run_set_lower_bound(hdx_run *run, uint32_t lower)
{
    hdx_run_raise_lower(run, lower);
}

static bool enlarge(hdx_run *run, hdx_buffer *buffer, size_t bytes)
{
    const size_t capacity = HDX_MAX(bytes, buffer->capacity + buffer->capacity / 4);
    void *data = realloc(buffer->data, capacity);
    if (!data)
        return false;
    run->held_bytes += capacity - buffer->capacity;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void *hdx_run_grow(hdx_run *run, hdx_buffer *buffer, size_t bytes)
{
    if (buffer->puzzle_number == 0) {
        buffer->next = run->buffers;
        run->buffers = buffer;
    }
    if (buffer->puzzle_number != run->puzzle_number) {
        buffer->puzzle_number = run->puzzle_number;
        buffer->charged = 0;
    }
    uint64_t *peak = &run->record.metrics[HDX_METRIC_PEAK_BYTES];
    const uint64_t total = *peak + bytes - buffer->charged;
    if ((run->limits.bytes && total > run->limits.bytes) ||
        (bytes > buffer->capacity && !enlarge(run, buffer, bytes))) {
        hdx_run_stop(run, HDX_STOP_MEMORY_LIMIT);
        return NULL;
    }
    *peak = total;
    buffer->charged = bytes;
    return buffer->data;
}

bool hdx_run_has_room(const hdx_run *run, const hdx_buffer *buffer, size_t bytes)
{
    const size_t charged = buffer->puzzle_number == run->puzzle_number ? buffer->charged : 0;
    return !run->limits.bytes || bytes <= charged ||
           run->record.metrics[HDX_METRIC_PEAK_BYTES] + bytes - charged <= run->limits.bytes;
}

void hdx_run_limit_work(hdx_run *run, uint64_t extra)
{
    const uint64_t expansions = run->limits.expansions;
    run->work_left = HDX_WORK_BETWEEN_CHECKS;
    run->work_done = 0;
    if (expansions && expansions < INT64_MAX / 2 / WORK_FOR_AN_EXPANSION)
        run->most_work = (int64_t)(expansions * WORK_FOR_AN_EXPANSION + extra);
}

uint64_t hdx_run_begin_trial(hdx_run *run, uint64_t expansions)
{
    const uint64_t limit = run->limits.expansions;
    expansions += run->record.metrics[HDX_METRIC_EXPANDED];
    run->limits.expansions = limit ? HDX_MIN(limit, expansions) : expansions;
    schedule_check(run);
    return limit;
}

bool hdx_run_end_trial(hdx_run *run, uint64_t limit)
{
    if (run->record.stop == HDX_STOP_EXPANSION_LIMIT) {
        run->record.stop = HDX_STOP_SOLVED;
        run->stopped = false;
    }
    run->limits.expansions = limit;
    if (!run->stopped)
        schedule_check(run);
    return !run->stopped;
}

bool hdx_run_read_clock(hdx_run *run)
{
    if (run->stopped)
        return false;
    run->work_done = hdx_run_work_done(run);
    run->work_left = HDX_WORK_BETWEEN_CHECKS;
    if (run->work_done > run->most_work)
        return hdx_run_stop(run, HDX_STOP_EXPANSION_LIMIT);
    if (run->limits.seconds > 0 && now(run) - run->started > run->limits.seconds)
        return hdx_run_stop(run, HDX_STOP_TIME_LIMIT);
    return true;
}

bool hdx_run_expand(hdx_run *run, hdx_cell head)
{
    if (hdx_run_expand_quickly(run))
        return true;
    uint64_t *expanded = &run->record.metrics[HDX_METRIC_EXPANDED];
    if (run->limits.expansions && *expanded >= run->limits.expansions)
        return hdx_run_stop(run, HDX_STOP_EXPANSION_LIMIT);
    if (!hdx_run_read_clock(run))
        return false;
    ++*expanded;
    if (run->observer)
        run->observer(run->observer_data, head);
    schedule_check(run);
    return true;
}

void hdx_run_count(hdx_run *run, hdx_counter counter, uint64_t amount)
{
    if ((uint32_t)counter < HDX_COUNTER_COUNT)
        hdx_run_measure(run, (hdx_metric)(HDX_METRIC_EXPANDED + counter),
                        HDX_MIN(amount, INT64_MAX));
}

static void note_improvement(hdx_run *run, uint32_t moves)
{
    hdx_record *record = &run->record;
    const double seconds = now(run) - run->started;
    uint64_t ns = seconds > 0 ? (uint64_t)(seconds * 1e9) : 0;
    if (record->improvement_count)
        ns = HDX_MAX(ns, run->improvements[record->improvement_count - 1].ns);
    record->improvements = run->improvements;
    record->improvement_count = HDX_MIN(record->improvement_count + 1, HDX_MAX_IMPROVEMENTS);
    run->improvements[record->improvement_count - 1] = (hdx_improvement){ns, moves};
}

char *hdx_run_new_best(hdx_run *run, uint32_t count)
{
    char *moves = hdx_run_reserve(run, &run->moves, (size_t)count + 1);
    if (!moves)
        return NULL;
    if (run->reports_improvements && count < run->record.upper)
        note_improvement(run, count);
    moves[count] = '\0';
    run->record.moves = moves;
    run->record.upper = count;
    return moves;
}

bool hdx_run_set_moves(hdx_run *run, const char *moves, uint32_t count)
{
    /* The last improvement must stay the best solution. */
    if (run->reports_improvements && count >= run->record.upper)
        return true;
    char *copy = hdx_run_new_best(run, count);
    if (copy && count)
        memcpy(copy, moves, count);
    return copy != NULL;
}
