#include "bench/solve/pool.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

#include "bench/support/clock.h"
#include "puzzle/puzzle.h"
#include "support/array.h"
#include "support/error.h"

enum {
    /* How far the input is read ahead of the output. */
    MOST_TASKS = 4096,
    MOST_CELLS = 1 << 29,
    /* Taking the lock costs as much as a small puzzle, so those are handed over in groups. */
    LARGEST_GROUP = 128,
    QUICK_GROUP_NS = 200000,
};

typedef struct {
    solve_task task;
    hdx_puzzle *puzzle;
    hdx_record record;
    char *file, *moves, *reason;
    bool is_solved;
} slot;

typedef struct {
    solve_pool *pool;
    pthread_t thread;
} worker;

/* Tasks are counted from the first, and each count here is at most the one before it. */
struct solve_pool {
    uint64_t added; /* only the reading thread uses this, `freed` and `cells` */
    uint64_t published, claimed, delivered;
    uint64_t freed, cells;
    bool is_delivering, is_closed, has_failed;
    hdx_error error;
    pthread_mutex_t lock;
    pthread_cond_t has_work, has_room;
    solve_steps steps;
    slot slots[MOST_TASKS];
    size_t jobs;
    worker workers[];
};

static slot *slot_of(solve_pool *self, uint64_t task)
{
    return &self->slots[task % MOST_TASKS];
}

static uint64_t cells_of(const hdx_puzzle *puzzle)
{
    return (uint64_t)puzzle->board->rows * (uint64_t)puzzle->board->cols;
}

static bool solve(solve_pool *self, size_t job, slot *at, hdx_error *error)
{
    if (!self->steps.solve(self->steps.data, job, &at->task, error))
        return false;
    at->record = *at->task.record;
    at->task.record = &at->record;
    at->record.improvement_count = 0;
    const char *reason = at->record.reason;
    return ((at->record.moves = at->moves = strdup(at->record.moves)) &&
            (!reason || (at->record.reason = at->reason = strdup(reason)))) ||
           HDX_FAIL_MEMORY(error);
}

/* With the lock held, which it lets go of meanwhile. */
static bool deliver_solved(solve_pool *self, hdx_error *error)
{
    for (;;) {
        uint64_t next = self->delivered, end = next;
        while (end < self->claimed && slot_of(self, end)->is_solved)
            end++;
        if (next == end)
            return true;
        const bool catches_up = end == self->published;
        pthread_mutex_unlock(&self->lock);
        flockfile(stdout);
        while (next < end &&
               self->steps.deliver(self->steps.data, &slot_of(self, next)->task, error))
            next++;
        /* Whoever writes the input may be waiting for these. A failure stays in the error flag. */
        if (catches_up)
            (void)fflush(stdout);
        funlockfile(stdout);
        pthread_mutex_lock(&self->lock);
        if (next < end)
            return false;
        self->delivered = end;
        pthread_cond_signal(&self->has_room);
    }
}

static void *work(void *data)
{
    solve_pool *self = ((worker *)data)->pool;
    const size_t job = (size_t)((worker *)data - self->workers);
    hdx_error error;
    bool ok = true;
    pthread_mutex_lock(&self->lock);
    for (uint64_t group = 1; ok && !self->has_failed;) {
        if (self->claimed == self->published) {
            if (self->is_closed)
                break;
            pthread_cond_wait(&self->has_work, &self->lock);
            continue;
        }
        const uint64_t first = self->claimed;
        const uint64_t end = self->claimed += HDX_MIN(group, self->published - first);
        pthread_mutex_unlock(&self->lock);
        const uint64_t start = now_ns();
        for (uint64_t task = first; ok && task < end; task++)
            ok = solve(self, job, slot_of(self, task), &error);
        group = now_ns() - start < QUICK_GROUP_NS ? HDX_MIN(2 * (end - first), LARGEST_GROUP) : 1;
        pthread_mutex_lock(&self->lock);
        for (uint64_t task = first; ok && task < end; task++)
            slot_of(self, task)->is_solved = true;
        if (ok && !self->is_delivering && !self->has_failed) {
            self->is_delivering = true;
            ok = deliver_solved(self, &error);
            self->is_delivering = false;
        }
    }
    if (!ok && !self->has_failed) {
        self->has_failed = true;
        self->error = error;
        pthread_cond_signal(&self->has_room);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

solve_pool *solve_pool_new(size_t jobs, solve_steps steps, hdx_error *error)
{
    solve_pool *self = calloc(1, sizeof *self + jobs * sizeof *self->workers);
    if (!self) {
        HDX_FAIL_MEMORY(error);
        return NULL;
    }
    self->steps = steps;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->has_work, NULL);
    pthread_cond_init(&self->has_room, NULL);
    for (; self->jobs < jobs; self->jobs++) {
        worker *next = &self->workers[self->jobs];
        next->pool = self;
        if ((errno = pthread_create(&next->thread, NULL, work, next)) != 0) {
            HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot start %zu jobs", jobs);
            (void)solve_pool_finish(self, error);
            return NULL;
        }
    }
    return self;
}

void solve_pool_publish(void *pool)
{
    solve_pool *self = pool;
    pthread_mutex_lock(&self->lock);
    self->published = self->added;
    pthread_cond_broadcast(&self->has_work);
    pthread_mutex_unlock(&self->lock);
}

/* Only the reading thread may, since it shares boards with the reader. */
static void free_tasks(solve_pool *self, uint64_t end)
{
    for (; self->freed < end; self->freed++) {
        slot *at = slot_of(self, self->freed);
        self->cells -= cells_of(at->puzzle);
        hdx_puzzle_free(at->puzzle);
        json_decref(at->task.certificate);
        free(at->file);
        free(at->moves);
        free(at->reason);
    }
}

static bool make_room(solve_pool *self, hdx_error *error)
{
    solve_pool_publish(self);
    pthread_mutex_lock(&self->lock);
    while (!self->has_failed && self->delivered == self->freed)
        pthread_cond_wait(&self->has_room, &self->lock);
    const uint64_t delivered = self->delivered;
    const bool ok = !self->has_failed;
    if (!ok)
        *error = self->error;
    pthread_mutex_unlock(&self->lock);
    free_tasks(self, delivered);
    return ok;
}

bool solve_pool_add(void *pool, const input_puzzle *input, hdx_error *error)
{
    solve_pool *self = pool;
    while (self->added - self->freed == MOST_TASKS || self->cells > MOST_CELLS)
        if (!make_room(self, error))
            return false;
    slot *at = slot_of(self, self->added);
    *at = (slot){.task.input = *input, .puzzle = hdx_puzzle_copy(input->puzzle, error)};
    if (!at->puzzle || !(at->file = strdup(input->file))) {
        hdx_puzzle_free(at->puzzle);
        return HDX_FAIL_MEMORY(error);
    }
    at->task.input.puzzle = at->puzzle;
    at->task.input.file = at->file;
    self->cells += cells_of(at->puzzle);
    if (++self->added % LARGEST_GROUP == 0)
        solve_pool_publish(self);
    return true;
}

bool solve_pool_finish(solve_pool *self, hdx_error *error)
{
    pthread_mutex_lock(&self->lock);
    self->published = self->added;
    self->is_closed = true;
    pthread_cond_broadcast(&self->has_work);
    pthread_mutex_unlock(&self->lock);
    for (size_t job = 0; job < self->jobs; job++)
        pthread_join(self->workers[job].thread, NULL);
    const bool ok = !self->has_failed;
    if (!ok)
        *error = self->error;
    free_tasks(self, self->added);
    pthread_cond_destroy(&self->has_work);
    pthread_cond_destroy(&self->has_room);
    pthread_mutex_destroy(&self->lock);
    free(self);
    return ok;
}
