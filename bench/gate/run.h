/* Running a block on one side. */
#ifndef BENCH_GATE_RUN_H
#define BENCH_GATE_RUN_H

#include "bench/gate/gate.h"

typedef enum {
    RUN_TO_TIME,
    RUN_TO_TRY,     /* the same, but a limit only means that the block was too large */
    RUN_TO_WARM_UP, /* nothing is kept but a fault */
    RUN_IDLE,
    /* If these fail, it is the counting that has. */
    RUN_COUNTED,
    RUN_COUNTED_IDLE,
    RUN_AS_BENCHMARK, /* of a holedox program, which then prints no answers */
} run_purpose;

typedef struct {
    hdx_stop stop; /* of the first fault, or else the first limit; or HDX_STOP_SOLVED */
    size_t instance;
    int signal;
    reason_buffer reason;
    double seconds[CLOCK_COUNT]; /* of all the runs */
    size_t processes;
} block_outcome;

/* The side must be started. A limit of `seconds` for each instance is cut to the time that is left.
 * A program that turns out to read one instance sets g->batch, and ends as HDX_STOP_ONLY_FIRST. */
bool block_run(gate *g, side_id id, run_purpose purpose, const gate_block *block, double seconds,
               block_outcome *outcome, hdx_error *error);

/* In answers.c. Takes note of what a run claims. */
bool hear_claim(gate *g, side_id id, size_t index, const run_result *run, hdx_error *error);
/* Has the validator judge the block's claims that are new. */
bool judge_claims(gate *g, const gate_block *block, hdx_error *error);
/* Copies the fault's reason, and makes the verdict. */
bool gate_blame(gate *g, fault_record fault, hdx_error *error);

static inline gate_block block_of_instance(size_t index)
{
    return (gate_block){.first = index, .count = 1, .repeats = 1};
}

static inline gate_block block_of_all(const gate *g)
{
    return (gate_block){.count = g->work->count, .repeats = 1};
}

#endif
