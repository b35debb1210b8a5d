/* The instances that builds are compared on, and the evidence on their answers. One workload can
 * serve many gates. */
#ifndef BENCH_GATE_WORKLOAD_H
#define BENCH_GATE_WORKLOAD_H

#include "bench/problem/problem.h"

typedef struct {
    instance_data *data;
    instance_data *idle; /* made when it is first needed */
    evidence known;
} workload_item;

/* Starts as {.problem = ...}, which stays the caller's. */
typedef struct {
    const problem *problem;
    workload_item *items;
    size_t count, capacity;
    bool picked; /* by the gate, where the user named no file */
} workload;

bool workload_load(workload *w, const instance_request *request, hdx_error *error);
/* An instance_visitor that adds a copy. */
bool workload_add(void *w, const instance_data *instance, hdx_error *error);
/* Drops all but the first `count`. */
void workload_cut(workload *w, size_t count);
void workload_free(workload *w);

static inline const char *workload_name(const workload *w, size_t index)
{
    return w->problem->type->format->name(w->items[index].data);
}

static inline const char *workload_noun(const workload *w)
{
    return w->problem->type->noun;
}

/* Only the snake has plug-ins, holedox programs, and the puzzles below. */
static inline bool workload_has_puzzles(const workload *w)
{
    return w->problem == problem_default();
}

/* In puzzles.c. `few` suits a measure that is slow to take. */
bool workload_pick(workload *w, uint64_t seed, hdx_rule rule, bool few, hdx_error *error);
/* The puzzle with stones round its head: as much to read, and nothing to search. */
const instance_data *workload_idle(workload *w, size_t index, hdx_error *error);

#endif
