/* What the driver and its jobs work on, and how that work can end. */
#ifndef BENCH_SCHEDULE_BENCHMARK_H
#define BENCH_SCHEDULE_BENCHMARK_H

#include "bench/records/results.h"
#include "bench/schedule/pool.h"

typedef struct {
    const solver_list *all; /* in the order of the experiment's solvers */
    const pool *pool;
    const experiment *experiment;
    recorder *recorder;  /* begun with that experiment */
    const char *program; /* how commands that reproduce faults name holedox */
} benchmark;

typedef enum {
    DRIVER_FINISHED,
    DRIVER_INTERRUPTED,
    DRIVER_UNUSABLE_SOLVER, /* a program could not be started, or cannot take a batch */
    DRIVER_FAILED,
} driver_result;

#endif
