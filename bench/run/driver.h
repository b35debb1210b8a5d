/* Making, cross-checking and recording the runs that an experiment lacks. */
#ifndef BENCH_RUN_DRIVER_H
#define BENCH_RUN_DRIVER_H

#include "bench/records/results.h"
#include "bench/run/crew.h"

typedef struct {
    const lineup *all; /* in the order of the experiment's solvers */
    const crew *team;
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

/* The last two results come with an error. */
driver_result driver_run(const benchmark *bench, hdx_error *error);

#endif
