/* The order of one round's runs. It depends on the seed and the round alone.
 *
 * The instances are shuffled and cut into chunks. Every solver does a chunk before any goes on to
 * the next, so the machine's drift falls on all alike, while a worker still gets several instances
 * for each time that it is woken. */
#ifndef BENCH_SCHEDULE_SCHEDULE_H
#define BENCH_SCHEDULE_SCHEDULE_H

#include "holedox.h"

typedef struct {
    size_t instance_count;
    size_t solver_count;
    size_t chunk_size;
    size_t chunk_count;
    /* Private. */
    bool batched;
    uint64_t seed;
    size_t first_row;
    uint32_t *instances;
    uint32_t *chunks;
    uint32_t *solvers;
} schedule;

typedef struct {
    const uint32_t *instances;
    size_t count;
} chunk;

/* With a `batch` above 1, the chunks are runs of that many consecutive instances, which the
 * statistics take as units. */
bool schedule_init(schedule *plan, size_t instance_count, size_t solver_count, size_t batch,
                   uint64_t seed, hdx_error *error);
bool schedule_start_round(schedule *plan, uint32_t round, hdx_error *error);
void schedule_free(schedule *plan);

chunk schedule_chunk(const schedule *plan, size_t index);
/* The solver at a place in a row of a Williams square. Over consecutive rows, each takes every
 * place, and follows every other, equally often. */
size_t schedule_solver(const schedule *plan, size_t row, size_t place);

#endif
