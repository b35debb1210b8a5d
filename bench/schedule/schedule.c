#include "bench/schedule/schedule.h"

#include <stdlib.h>

#include "generators/support/random.h"
#include "support/array.h"
#include "support/error.h"

enum {
    /* Enough that a hiccup of the machine touches only a small share of one solver's instances. */
    LEAST_CHUNKS = 32,
    LARGEST_CHUNK = 32,
};

/* Clear of the streams that make instances from the same seed. */
#define FIRST_STREAM (UINT64_MAX - UINT32_MAX)

bool schedule_init(schedule *plan, size_t instance_count, size_t solver_count, size_t batch,
                   uint64_t seed, hdx_error *error)
{
    const size_t wanted =
        batch > 1 ? batch : HDX_MIN(instance_count / LEAST_CHUNKS, (size_t)LARGEST_CHUNK);
    const size_t size = HDX_MAX(HDX_MIN(wanted, instance_count), 1);
    const size_t chunk_count = (instance_count + size - 1) / size;
    *plan = (schedule){.instance_count = instance_count,
                       .solver_count = solver_count,
                       .chunk_size = size,
                       .chunk_count = chunk_count,
                       .batched = batch > 1,
                       .seed = seed,
                       .instances = calloc(instance_count + 1, sizeof(uint32_t)),
                       .chunks = calloc(chunk_count + 1, sizeof(uint32_t)),
                       .solvers = calloc(solver_count + 1, sizeof(uint32_t))};
    return (plan->instances && plan->chunks && plan->solvers) || HDX_FAIL_MEMORY(error);
}

/* 0 to count - 1: shuffled, or in order without a source. */
static void fill(uint32_t *items, size_t count, random_source *source)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = source ? random_below(source, i + 1) : i;
        items[i] = items[other];
        items[other] = i;
    }
}

bool schedule_start_round(schedule *plan, uint32_t round, hdx_error *error)
{
    random_source *source = random_new(error);
    if (!source)
        return false;
    /* The square stays the same, and each round goes on down its rows. */
    random_start(source, plan->seed, FIRST_STREAM);
    fill(plan->solvers, plan->solver_count, source);
    plan->first_row = round * plan->chunk_count;

    random_start(source, plan->seed, FIRST_STREAM + 1 + round);
    fill(plan->instances, plan->instance_count, plan->batched ? NULL : source);
    fill(plan->chunks, plan->chunk_count, plan->batched ? source : NULL);
    random_free(source);
    return true;
}

void schedule_free(schedule *plan)
{
    free(plan->instances);
    free(plan->chunks);
    free(plan->solvers);
    *plan = (schedule){0};
}

chunk schedule_chunk(const schedule *plan, size_t index)
{
    const size_t first = plan->chunks[index] * plan->chunk_size;
    return (chunk){plan->instances + first,
                   HDX_MIN(plan->chunk_size, plan->instance_count - first)};
}

size_t schedule_solver(const schedule *plan, size_t row, size_t place)
{
    const size_t count = plan->solver_count;
    row += plan->first_row;
    /* An odd number of solvers needs the square's mirror image too. */
    if (count % 2 == 1 && row / count % 2 == 1)
        place = count - 1 - place;
    /* The first row is 0, 1, n - 1, 2, n - 2, ... */
    const size_t in_first_row = place % 2 == 1 ? (place + 1) / 2 : count - place / 2;
    return plan->solvers[(in_first_row + row) % count];
}
