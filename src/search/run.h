/* One solver's work on one puzzle: its limits, counters, memory and best solution so far. */
#ifndef HDX_SEARCH_RUN_H
#define HDX_SEARCH_RUN_H

#include "solvers/catalog.h"

/* Working memory that outlasts a puzzle, so that small puzzles allocate nothing. It starts as
 * zeros, belongs to the run that first reserves it, and must not move. What a puzzle is charged
 * depends on that puzzle alone. */
typedef struct hdx_buffer {
    void *data;
    size_t capacity;
    size_t charged;
    uint64_t puzzle_number; /* for which `charged` counts */
    struct hdx_buffer *next;
} hdx_buffer;

struct hdx_run {
    hdx_result result;
    hdx_limits limits;
    bool stopped;        /* by a limit, which result.outcome names */
    uint64_t next_check; /* the count of expansions at which to look at the limits again */
    int64_t work_left;   /* until the clock is read again */
    double deadline;
    hdx_observer *observer;
    void *observer_data;
    uint64_t puzzle_number;
    hdx_buffer *buffers;
    size_t held_bytes;
    hdx_buffer moves;
};

void hdx_run_begin(hdx_run *run);
/* `answered` says that the search is complete: the best solution is optimal, or there is none. */
void hdx_run_end(hdx_run *run, bool answered);
void hdx_run_clear(hdx_run *run);
/* Always false. */
bool hdx_run_stop(hdx_run *run, hdx_outcome limit);

void *hdx_run_grow(hdx_run *run, hdx_buffer *buffer, size_t bytes);
bool hdx_run_read_clock(hdx_run *run);

/* At least `bytes`, which is not 0, keeping what was written for this puzzle. NULL stops the run.
 */
static inline void *hdx_run_reserve(hdx_run *run, hdx_buffer *buffer, size_t bytes)
{
    if (buffer->puzzle_number == run->puzzle_number && bytes <= buffer->charged)
        return buffer->data;
    return hdx_run_grow(run, buffer, bytes);
}

/* Accounts for about `steps` inner-loop steps. False once the run has stopped. */
static inline bool hdx_run_work(hdx_run *run, size_t steps)
{
    run->work_left -= (int64_t)steps;
    return run->work_left > 0 || hdx_run_read_clock(run);
}

/* Counts an expansion, unless a check is due; the caller then calls hdx_run_expand instead. */
static inline bool hdx_run_expand_quickly(hdx_run *run)
{
    uint64_t *expanded = &run->result.counters[HDX_EXPANDED];
    if (*expanded >= run->next_check)
        return false;
    ++*expanded;
    return true;
}

static inline void hdx_run_note_open(hdx_run *run, uint64_t waiting)
{
    if (waiting > run->result.counters[HDX_MAX_OPEN])
        run->result.counters[HDX_MAX_OPEN] = waiting;
}

static inline void hdx_run_raise_lower(hdx_run *run, uint32_t lower)
{
    if (lower > run->result.lower)
        run->result.lower = lower;
}

/* Whether the bounds have met, on a number of moves or on HDX_INFINITE. */
static inline bool hdx_run_is_settled(const hdx_run *run)
{
    return run->result.lower >= run->result.upper;
}

/* Room for a new best solution of `count` letters, which the caller fills in at once. */
char *hdx_run_new_best(hdx_run *run, uint32_t count);

#endif
