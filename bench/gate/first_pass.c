/* The first pass: both sides answer every instance, in blocks that grow to a size worth timing. */
#include "bench/gate/pair.h"
#include "bench/gate/steps.h"
#include "support/array.h"

/* The gate takes no more of its own puzzles once they cost so many seconds. */
#define OWN_SET_SECONDS 0.2
/* Each instance of a block that is slow gets the whole limit alone, so the block needs less. */
#define BLOCK_LIMIT_SHARE 0.1
#define LEAST_BLOCK_LIMIT 0.5
#define IDLE_LIMIT 0.5
#define SLOW_START_SECONDS 0.1

enum {
    START_UP_RUNS = 3,
    MOST_GROWTH = 8,
    MOST_LOST = 3,
    LEAST_OWN_PUZZLES = 4,
};

static bool measure_start_up(gate *g, hdx_error *error)
{
    if (!workload_has_puzzles(g->work) || g->settings.answers_only ||
        g->sides[SIDE_OLD].kind == KIND_PLUGIN || g->sides[SIDE_NEW].kind == KIND_PLUGIN)
        return true;
    gate_block one = block_of_instance(0);
    while (g->instances[one.first].left_out)
        one.first++;
    if (!sides_refresh(g, error))
        return false;
    double least = INFINITY;
    for (int i = 0; i < START_UP_RUNS * SIDE_COUNT; i++) {
        block_outcome idle;
        if (!block_run(g, (side_id)(i % SIDE_COUNT), RUN_IDLE, &one,
                       fmin(IDLE_LIMIT, g->settings.limits.seconds), &idle, error))
            return false;
        if (!hdx_stop_is_answer(idle.stop))
            return true;
        least = fmin(least, idle.seconds[BY_CPU]);
        if (i % SIDE_COUNT == SIDE_NEW && idle.seconds[BY_ELAPSED] > SLOW_START_SECONDS)
            break;
    }
    g->start_up = least;
    return true;
}

static bool check_block(gate *g, gate_block *block, pair_ending *ending, hdx_error *error)
{
    const double limit = g->settings.limits.seconds;
    const double less = fmin(limit, fmax(LEAST_BLOCK_LIMIT, BLOCK_LIMIT_SHARE * limit));
    const bool alone = block->count == 1;
    pair_outcome pair;
    if (!pair_run(g, alone ? RUN_TO_TIME : RUN_TO_TRY, block, alone ? limit : less, &pair, error))
        return false;
    *ending = pair.ending;
    if (pair.ending == PAIR_UNFINISHED && alone)
        g->instances[block->first].left_out = true;
    if (pair.ending != PAIR_TIMED)
        return true;
    if (!HDX_RESERVE(g->blocks, g->block_capacity, g->block_count + 1, error))
        return false;
    block->times = pair.times;
    block->processes = pair.processes;
    totals_add_pair(&block->totals, &pair.times);
    g->blocks[g->block_count++] = *block;
    g->compared += block->count;
    return true;
}

static gate_block next_block(const gate *g, size_t wanted)
{
    gate_block block = block_of_instance(g->checked);
    while (block.count < wanted && block.first + block.count < g->work->count &&
           !g->instances[block.first + block.count].left_out)
        block.count++;
    return block;
}

/* Counts must not depend on the clock, so for them the set is cut only to keep to --seconds. */
static bool has_enough(const gate *g, double spent)
{
    const gate_measure measure = g->settings.metric.measure;
    const double enough = measure == GATE_TIME ? OWN_SET_SECONDS : g->settings.seconds / 10;
    /* Valgrind is slow to start. */
    const bool costly = measure == GATE_INSTRUCTIONS && g->batch == 1;
    return g->work->picked && g->settings.may_cut && g->compared >= LEAST_OWN_PUZZLES &&
           (costly || spent > enough);
}

bool first_pass(gate *g, hdx_error *error)
{
    if (!measure_start_up(g, error))
        return false;
    size_t wanted = 1, alone_until = 0;
    double spent = 0;
    while (g->checked < g->work->count && g->unfinished[SIDE_NEW] < MOST_LOST) {
        if (g->instances[g->checked].left_out) {
            g->checked++;
            continue;
        }
        gate_block block = next_block(g, g->checked < alone_until ? 1 : wanted);
        pair_ending ending;
        if (!check_block(g, &block, &ending, error))
            return false;
        if (ending == PAIR_CUT)
            return true;
        if (ending == PAIR_UNFINISHED && block.count > 1) {
            alone_until = block.first + block.count;
            continue;
        }
        g->checked += block.count;
        if (ending != PAIR_TIMED)
            continue;
        wanted = HDX_MIN(block_capacity(g, block.count, &block.times), MOST_GROWTH * block.count);
        spent += pair_seconds(&block.times);
        if (has_enough(g, spent) && g->checked >= alone_until)
            workload_cut(g->work, g->checked);
    }
    return true;
}
