/* Making, cross-checking and recording the runs that an experiment lacks. */
#ifndef BENCH_SCHEDULE_DRIVER_H
#define BENCH_SCHEDULE_DRIVER_H

#include "bench/schedule/benchmark.h"

/* DRIVER_UNUSABLE_SOLVER and DRIVER_FAILED come with an error. */
driver_result driver_run(const benchmark *bench, hdx_error *error);

#endif
