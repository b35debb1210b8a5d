/* The rounds of each trial, reduced to their median. */
#ifndef BENCH_STATS_MEASUREMENT_H
#define BENCH_STATS_MEASUREMENT_H

#include "bench/records/experiment.h"

/* One solver on one puzzle. The reals are NAN unless the trial finished. */
typedef struct {
    double seconds;
    double cpu_seconds;
    double expanded;     /* NAN without counters too */
    uint64_t peak_bytes; /* these two are the most of any round */
    uint64_t peak_rss;
    const double *log_times; /* of each round's nanoseconds; NULL unless it finished */
} measurement;

/* A malloc'ed array, indexed by puzzle * solver_count + solver. */
measurement *measure_trials(const experiment *e, hdx_error *error);

#endif
