/* The runners of a benchmark: one for each job. */
#ifndef BENCH_RUN_CREW_H
#define BENCH_RUN_CREW_H

#include "bench/run/runner.h"

/* Starts as {0}. */
typedef struct {
    runner **runners;
    size_t count;
} crew;

/* Starts `jobs` runners, or one for each CPU that this process may use if those are fewer. Each is
 * pinned to a CPU of its own. */
bool crew_start(crew *team, const lineup *all, size_t jobs, hdx_error *error);
void crew_stop(crew *team);

#endif
