/* Runs packed into a few bytes each. A store starts as {0}. */
#ifndef BENCH_RECORDS_RUN_STORE_H
#define BENCH_RECORDS_RUN_STORE_H

#include "bench/records/packed.h"
#include "bench/records/run.h"

enum {
    USUAL_RUN_BYTES = 40,
};

typedef struct {
    packed_list runs;
    uint64_t unwanted;    /* a bit for each metric that is not kept */
    struct json_t *texts; /* a set, so that runs share them */
    struct run_extras *extras;
    size_t extra_count, extra_capacity;
} run_store;

/* Copies all but the solution, and the reason of a fault, which is in the fault's own record. */
bool run_store_add(run_store *store, const run_record *run, hdx_error *error);
/* Its reason and improvements last as long as the store. */
run_record run_store_at(const run_store *store, size_t index);
void run_store_free(run_store *store);

#endif
