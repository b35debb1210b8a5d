/* The steps of gate_run(), in their order. Each leaves the verdict undecided if time runs out. */
#ifndef BENCH_GATE_STEPS_H
#define BENCH_GATE_STEPS_H

#include "bench/gate/gate.h"

/* Has both sides answer every instance, and divides those that both finish into blocks. */
bool first_pass(gate *g, hdx_error *error);
/* Makes the blocks long enough to time, and starts their plain totals. */
bool plan_blocks(gate *g, hdx_error *error);
bool decide_by_counts(gate *g, hdx_error *error);
/* By the sequential test, and the plain totals. */
bool decide_by_time(gate *g, sequential_rule rule, hdx_error *error);
/* By the plain totals alone. */
bool decide_by_totals(gate *g, double threshold, hdx_error *error);
bool find_slowest(gate *g, hdx_error *error);

/* The rest is what those share. */

/* How long a block should take. */
double block_seconds(const gate *g);
/* How many instances fill a block, if `count` of them take so long. */
size_t block_capacity(const gate *g, size_t count, const pair_times *times);
/* The mean of the two sides' elapsed times. */
static inline double pair_seconds(const pair_times *times)
{
    return (times->of[SIDE_OLD][BY_ELAPSED] + times->of[SIDE_NEW][BY_ELAPSED]) / 2;
}

/* Times a pair, and adds it to the block's plain totals. `times` is less what is taken off, and is
 * set only if the pair was `timed` to its end. */
bool time_block(gate *g, gate_block *block, pair_times *times, bool *timed, hdx_error *error);
/* The same for g->whole. */
bool time_whole(gate *g, hdx_error *error);
plain_totals sum_of_blocks(const gate *g);
/* Sets each block's excess and weight. */
bool find_excesses(gate *g, double reach, hdx_error *error);
/* Sets the `least` instructions of one instance, less what is taken off. */
bool count_alone(gate *g, size_t index, hdx_error *error);

#endif
