/* One solver's work on one puzzle: its limits, counters, memory and best solution so far. */
#ifndef HDX_STATE_RUN_H
#define HDX_STATE_RUN_H

#include "puzzle/puzzle.h"
#include "state/record.h"

enum {
    HDX_WORK_BETWEEN_CHECKS = 1 << 16,
};

/* Told the head of each expanded state. It rides on the check of the limits, so a run without an
 * observer pays nothing. */
typedef void hdx_observer(void *data, hdx_cell head);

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
    hdx_record record;
    double promise;
    bool reports_improvements; /* which costs a reading of the clock for each */
    bool by_cpu_time;          /* its limit and its improvements */
    double started;
    double wall_read, cpu_read; /* both clocks, when the CPU's was last read */
    hdx_limits limits;
    bool stopped;        /* early, as record.stop says */
    uint64_t next_check; /* the count of expansions at which to look at the limits again */
    int64_t work_left;   /* until the clock is read again */
    int64_t work_done;   /* as of the last reading */
    int64_t most_work;

    hdx_observer *observer;
    void *observer_data;
    uint64_t puzzle_number;
    hdx_buffer *buffers;
    size_t held_bytes;
    hdx_buffer moves;
    char reason[128];
    hdx_improvement improvements[HDX_MAX_IMPROVEMENTS];
};

void hdx_run_begin(hdx_run *run);
/* `answered` says that the search is complete: the best solution keeps the promise, or it found
 * none. */
void hdx_run_end(hdx_run *run, bool answered);
/* Between puzzles: frees all but the best solution, if it holds more than `bytes`. */
void hdx_run_trim(hdx_run *run, uint64_t bytes);
void hdx_run_clear(hdx_run *run);
/* Always false. */
bool hdx_run_stop(hdx_run *run, hdx_stop stop);

void *hdx_run_grow(hdx_run *run, hdx_buffer *buffer, size_t bytes);
/* Whether the limit on memory allows a buffer that size. A method that others can stand in for asks
 * first, and gives up alone. */
bool hdx_run_has_room(const hdx_run *run, const hdx_buffer *buffer, size_t bytes);
bool hdx_run_read_clock(hdx_run *run);
/* Makes the limit on expansions hold for work that expands nothing: from here on the run may take a
 * fixed number of steps for each expansion that it is allowed, and `extra` more. */
void hdx_run_limit_work(hdx_run *run, uint64_t extra);
/* Allows a search that is only worth a try so many more expansions. It gives the real limit, which
 * hdx_run_end_trial puts back; that is false if time or memory ran out. */
uint64_t hdx_run_begin_trial(hdx_run *run, uint64_t expansions);
bool hdx_run_end_trial(hdx_run *run, uint64_t limit);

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

/* The steps so far. Methods that take turns share these, so each machine runs the same turns. */
static inline int64_t hdx_run_work_done(const hdx_run *run)
{
    return run->work_done + HDX_WORK_BETWEEN_CHECKS - run->work_left;
}

/* Counts an expansion, unless a check is due; the caller then calls hdx_run_expand instead. */
static inline bool hdx_run_expand_quickly(hdx_run *run)
{
    uint64_t *expanded = &run->record.metrics[HDX_METRIC_EXPANDED];
    if (*expanded >= run->next_check)
        return false;
    ++*expanded;
    return true;
}

/* Adds to a metric or raises it, as it is declared. */
static inline void hdx_run_measure(hdx_run *run, hdx_metric metric, uint64_t amount)
{
    run->record.metrics[metric] = hdx_metric_combine(metric, run->record.metrics[metric], amount);
}

static inline void hdx_run_note_open(hdx_run *run, uint64_t waiting)
{
    if (waiting > run->record.metrics[HDX_METRIC_MAX_OPEN])
        run->record.metrics[HDX_METRIC_MAX_OPEN] = waiting;
}

static inline void hdx_run_raise_lower(hdx_run *run, uint32_t lower)
{
    if (lower > run->record.lower)
        run->record.lower = lower;
}

/* Whether the bounds have met, on a number of moves or on HDX_INFINITE. */
static inline bool hdx_run_is_settled(const hdx_run *run)
{
    return run->record.lower >= run->record.upper;
}

/* Room for a new best solution of `count` letters, which the caller fills in at once. */
char *hdx_run_new_best(hdx_run *run, uint32_t count);

#endif
