/* Running a block on both sides, which are treated alike. Every answer is judged. */
#ifndef BENCH_GATE_PAIR_H
#define BENCH_GATE_PAIR_H

#include "bench/gate/run.h"

typedef enum {
    PAIR_TIMED,
    PAIR_UNFINISHED, /* a side keeps hitting a limit */
    PAIR_CUT,        /* by a fault, or the end of the time */
} pair_ending;

typedef struct {
    pair_ending ending;
    pair_times times;  /* of whole runs, in the last try */
    pair_times wasted; /* by the runs that hit a limit before that */
    size_t processes;  /* of each side */
} pair_outcome;

double gate_time_left(const gate *g);

/* Whether there is no verdict yet, and time to find one. */
static inline bool gate_goes_on(const gate *g)
{
    return g->verdict == GATE_UNDECIDED && gate_time_left(g) > 0;
}

/* Work that a verdict can do without is done only in the first fifth of the time. */
static inline bool gate_is_hurried(const gate *g)
{
    return gate_time_left(g) < 0.8 * g->settings.seconds;
}

static inline bool gate_both_are(const gate *g, side_kind kind)
{
    return g->sides[SIDE_OLD].kind == kind && g->sides[SIDE_NEW].kind == kind;
}

/* Nothing overrules a fault. */
static inline void gate_conclude(gate *g, gate_verdict found, gate_ground ground)
{
    if (g->verdict == GATE_FAULT)
        return;
    g->verdict = found;
    g->ground = ground;
}

/* Readies both sides to run in fresh processes, on one CPU. */
bool sides_refresh(gate *g, hdx_error *error);
/* In a random order. With RUN_TO_TIME, a pair in which one side hits a limit is made again, and if
 * NEW keeps doing so, that is a regression. */
bool pair_run(gate *g, run_purpose purpose, const gate_block *block, double seconds,
              pair_outcome *outcome, hdx_error *error);

#endif
