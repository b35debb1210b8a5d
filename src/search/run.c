#include "search/run.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "support/array.h"

enum {
    EXPANSIONS_BETWEEN_CHECKS = 256,
    WORK_BETWEEN_CHECKS = 1 << 16,
    /* More than this is given back after a puzzle, so that it does not crowd out the next. */
    MOST_BYTES_KEPT = 16 << 20,
};

static double now(void)
{
    struct timespec time;
    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void schedule_check(hdx_run *run)
{
    run->next_check = run->result.counters[HDX_EXPANDED];
    if (!run->observer)
        run->next_check += EXPANSIONS_BETWEEN_CHECKS;
    if (run->limits.expansions)
        run->next_check = HDX_MIN(run->next_check, run->limits.expansions);
}

void hdx_run_begin(hdx_run *run)
{
    run->result = (hdx_result){.upper = HDX_INFINITE, .moves = ""};
    run->stopped = false;
    run->puzzle_number++;
    run->work_left = WORK_BETWEEN_CHECKS;
    if (run->limits.seconds > 0)
        run->deadline = now() + run->limits.seconds;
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

void hdx_run_end(hdx_run *run, bool answered)
{
    hdx_result *result = &run->result;
    if (answered) {
        result->outcome = result->upper == HDX_INFINITE ? HDX_UNSOLVABLE : HDX_SOLVED;
        result->lower = result->upper;
    } else {
        hdx_run_stop(run, HDX_MEMORY_LIMIT);
    }
    if (run->held_bytes > MOST_BYTES_KEPT)
        free_buffers(run, &run->moves);
}

void hdx_run_clear(hdx_run *run)
{
    free_buffers(run, NULL);
}

bool hdx_run_stop(hdx_run *run, hdx_outcome limit)
{
    if (!run->stopped)
        run->result.outcome = limit;
    run->stopped = true;
    run->next_check = 0;
    run->work_left = 0;
    return false;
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
    uint64_t *peak = &run->result.counters[HDX_PEAK_BYTES];
    const uint64_t total = *peak + bytes - buffer->charged;
    if ((run->limits.bytes && total > run->limits.bytes) ||
        (bytes > buffer->capacity && !enlarge(run, buffer, bytes))) {
        hdx_run_stop(run, HDX_MEMORY_LIMIT);
        return NULL;
    }
    *peak = total;
    buffer->charged = bytes;
    return buffer->data;
}

bool hdx_run_read_clock(hdx_run *run)
{
    if (run->stopped)
        return false;
    if (run->limits.seconds > 0 && now() > run->deadline)
        return hdx_run_stop(run, HDX_TIME_LIMIT);
    run->work_left = WORK_BETWEEN_CHECKS;
    return true;
}

bool hdx_run_expand(hdx_run *run, hdx_cell head)
{
    if (hdx_run_expand_quickly(run))
        return true;
    uint64_t *expanded = &run->result.counters[HDX_EXPANDED];
    if (run->limits.expansions && *expanded >= run->limits.expansions)
        return hdx_run_stop(run, HDX_EXPANSION_LIMIT);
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
    if ((uint32_t)counter >= HDX_COUNTER_COUNT)
        return;
    uint64_t *value = &run->result.counters[counter];
    const bool is_peak = counter == HDX_MAX_OPEN || counter == HDX_PEAK_BYTES;
    *value = is_peak ? HDX_MAX(*value, amount) : *value + amount;
}

char *hdx_run_new_best(hdx_run *run, uint32_t count)
{
    char *moves = hdx_run_reserve(run, &run->moves, (size_t)count + 1);
    if (!moves)
        return NULL;
    moves[count] = '\0';
    run->result.moves = moves;
    run->result.upper = count;
    return moves;
}

bool hdx_run_set_moves(hdx_run *run, const char *moves, uint32_t count)
{
    char *copy = hdx_run_new_best(run, count);
    if (copy && count)
        memcpy(copy, moves, count);
    return copy != NULL;
}

const char *hdx_counter_name(hdx_counter counter)
{
    static const char *const names[HDX_COUNTER_COUNT] = {
        [HDX_EXPANDED] = "expanded", [HDX_GENERATED] = "generated", [HDX_DUPLICATES] = "duplicates",
        [HDX_PRUNED] = "pruned",     [HDX_MAX_OPEN] = "max_open",   [HDX_PEAK_BYTES] = "peak_bytes",
    };
    return names[counter];
}
