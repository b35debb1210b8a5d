/* The instances that got slowest. A program is measured a block at a time, so after a regression
 * its likeliest instances are run again alone. */
#include "bench/gate/pair.h"
#include "bench/gate/steps.h"
#include "bench/support/clock.h"
#include "support/array.h"

/* Of --seconds, and at most so many. */
#define SHARE_OF_TIME 0.1
#define MOST_TIMING_SECONDS 0.5

enum {
    RUNS_ALONE = 3,
};

static int by_falling_growth(const void *a, const void *b)
{
    const pair_times *times[] = {&((const gate_block *)a)->times, &((const gate_block *)b)->times};
    double growth[2];
    for (size_t i = 0; i < 2; i++)
        growth[i] = times[i]->of[SIDE_NEW][BY_ELAPSED] - times[i]->of[SIDE_OLD][BY_ELAPSED];
    return (growth[0] < growth[1]) - (growth[0] > growth[1]);
}

static bool measure_alone(gate *g, size_t index, hdx_error *error)
{
    const gate_block one = block_of_instance(index);
    double *least = g->instances[index].least;
    if (g->settings.metric.measure == GATE_INSTRUCTIONS)
        return count_alone(g, index, error);
    least[SIDE_OLD] = least[SIDE_NEW] = NAN;
    for (int run = 0; run < RUNS_ALONE; run++) {
        pair_outcome pair;
        if (!pair_run(g, RUN_TO_TRY, &one, g->settings.limits.seconds, &pair, error))
            return false;
        for (side_id id = 0; id < SIDE_COUNT && pair.ending == PAIR_TIMED; id++)
            least[id] = fmin(least[id], pair.times.of[id][BY_ELAPSED]);
    }
    return true;
}

static double growth_of(const gate *g, size_t index)
{
    return g->instances[index].least[SIDE_NEW] - g->instances[index].least[SIDE_OLD];
}

static bool measure_likeliest(gate *g, hdx_error *error)
{
    const double share = SHARE_OF_TIME * g->settings.seconds;
    const double allowed =
        g->settings.metric.measure == GATE_TIME ? fmin(share, MOST_TIMING_SECONDS) : share;
    const double until = now_seconds() + fmin(allowed, gate_time_left(g));
    qsort(g->blocks, g->block_count, sizeof *g->blocks, by_falling_growth);
    for (const gate_block *block = g->blocks; block < g->blocks + g->block_count; block++)
        for (size_t i = block->first; i < block->first + block->count && now_seconds() < until; i++)
            if (!g->instances[i].left_out && isnan(growth_of(g, i)) && !measure_alone(g, i, error))
                return false;
    return true;
}

static void rank(gate *g, size_t index)
{
    size_t at = g->slowest_count;
    for (; at > 0 && growth_of(g, g->slowest[at - 1]) < growth_of(g, index); at--)
        if (at < GATE_MOST_SLOWEST)
            g->slowest[at] = g->slowest[at - 1];
    if (at < GATE_MOST_SLOWEST)
        g->slowest[at] = index;
    g->slowest_count += g->slowest_count < GATE_MOST_SLOWEST;
}

bool find_slowest(gate *g, hdx_error *error)
{
    const bool regressed = g->verdict == GATE_REGRESSION && g->ground == GROUND_METRIC;
    if (regressed && g->settings.metric.measure != GATE_REPORTED && !measure_likeliest(g, error))
        return false;
    /* Of equal builds' times, some would always be listed by chance. */
    if (g->settings.metric.measure == GATE_TIME && !regressed)
        return true;
    for (size_t i = 0; i < g->work->count; i++) {
        if (g->instances[i].left_out || isnan(growth_of(g, i)))
            continue;
        g->measured_alone++;
        if (growth_of(g, i) > 0)
            rank(g, i);
    }
    return true;
}
