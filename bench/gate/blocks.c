/* The sizes of blocks. Short ones see the same machine on both sides, but a program's must outweigh
 * its start. */
#include "bench/gate/pair.h"
#include "bench/gate/steps.h"

#define BLOCK_SECONDS 0.006
#define LONGEST_BLOCK_SECONDS 0.1
#define START_UPS_TO_A_BLOCK 6
/* A set of so few blocks is timed whole. */
#define FEW_BLOCKS 2
/* The most of a run that may be taken off. Beyond that, what is left says too little of it. */
#define MOST_TAKEN_OFF (1.0 / 3)
/* Of the time that is left: the most that one pair of whole runs may take. */
#define MOST_FOR_WHOLE_RUNS 0.25

enum {
    MOST_IN_BLOCK = 20000,
};

double block_seconds(const gate *g)
{
    return fmin(fmax(BLOCK_SECONDS, START_UPS_TO_A_BLOCK * g->start_up), LONGEST_BLOCK_SECONDS);
}

size_t block_capacity(const gate *g, size_t count, const pair_times *times)
{
    const double seconds = g->batch == 1 ? BLOCK_SECONDS : block_seconds(g);
    return (size_t)fmin(ceil((double)count * seconds / pair_seconds(times)), MOST_IN_BLOCK);
}

static double total_seconds(const gate *g)
{
    double total = 0;
    for (size_t i = 0; i < g->block_count; i++)
        total += pair_seconds(&g->blocks[i].times);
    return total;
}

/* The first and last blocks are short, and short runs are the noisiest. */
static void join_short_blocks(gate *g)
{
    gate_block *kept = g->blocks;
    for (const gate_block *next = kept + 1; next < g->blocks + g->block_count; next++) {
        const double first = pair_seconds(&kept->times), second = pair_seconds(&next->times);
        if (fmin(first, second) > block_seconds(g) / 2 ||
            first + second > FEW_BLOCKS * block_seconds(g)) {
            *++kept = *next;
            continue;
        }
        kept->count = next->first + next->count - kept->first;
        kept->processes += next->processes;
        for (side_id id = 0; id < SIDE_COUNT; id++)
            for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++)
                kept->times.of[id][clock] += next->times.of[id][clock];
        kept->totals = (plain_totals){0};
        totals_add_pair(&kept->totals, &kept->times);
    }
    g->block_count = (size_t)(kept - g->blocks) + 1;
}

/* A small set becomes one block, which goes round it until it is long enough. */
static bool make_one_block(gate *g, hdx_error *error)
{
    gate_block all = block_of_all(g);
    for (size_t repeats = 1; gate_goes_on(g);) {
        pair_outcome pair;
        all.repeats = repeats;
        if (!pair_run(g, RUN_TO_TIME, &all, g->settings.limits.seconds, &pair, error))
            return false;
        if (pair.ending != PAIR_TIMED)
            break;
        all.times = pair.times;
        all.processes = pair.processes;
        all.totals = (plain_totals){0};
        totals_add_pair(&all.totals, &all.times);
        g->blocks[0] = all;
        g->block_count = 1;
        repeats = block_capacity(g, repeats * g->compared, &all.times) / g->compared;
        if (repeats < 2 * all.repeats || g->batch == 1)
            break;
    }
    return true;
}

/* Both lose the same amount, so that a slower start still shows. */
static void choose_what_to_take_off(gate *g)
{
    double starts = 0, whole[SIDE_COUNT] = {0};
    for (const gate_block *block = g->blocks; block < g->blocks + g->block_count; block++) {
        /* Blocks that were joined share one process from now on. */
        const size_t processes = g->batch == 1 ? block->processes : 1;
        const double saved = g->start_up * (double)(block->processes - processes);
        starts += g->start_up * (double)processes;
        for (side_id id = 0; id < SIDE_COUNT; id++)
            whole[id] += block->times.of[id][BY_CPU] - saved;
    }
    if (starts <= MOST_TAKEN_OFF * fmin(whole[SIDE_OLD], whole[SIDE_NEW]))
        g->taken_off[SIDE_OLD] = g->taken_off[SIDE_NEW] = g->start_up;
}

bool plan_blocks(gate *g, hdx_error *error)
{
    const double seconds = total_seconds(g);
    if (seconds > FEW_BLOCKS * block_seconds(g))
        join_short_blocks(g);
    else if (!make_one_block(g, error))
        return false;
    if (g->settings.metric.measure == GATE_TIME)
        choose_what_to_take_off(g);
    /* Blocks miss what grows in the course of a process, and repeats thin out a slower start. */
    if (g->batch > 1 && (g->block_count > 1 || g->blocks[0].repeats > 1) &&
        SIDE_COUNT * seconds < MOST_FOR_WHOLE_RUNS * gate_time_left(g)) {
        g->whole = block_of_all(g);
        g->whole.times = (pair_times){{{seconds, seconds}, {seconds, seconds}}};
    }
    return true;
}
