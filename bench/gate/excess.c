/* The sequential test would clip away a great change in a few blocks as if it were noise. So such a
 * change is first confirmed by repetition, and then counted apart from the test. */
#include <gsl/gsl_statistics_double.h>

#include "bench/gate/pair.h"
#include "bench/gate/steps.h"

/* Of the test's reach: a run that is further from the centre is outlying. */
#define OUTLYING 1.2
/* Where most blocks changed by more than this factor, no single one can alter the verdict. */
#define PLAIN_FACTOR 2.0

enum {
    CONFIRMING_LEAD = 5,
    MOST_CONFIRMING_RUNS = 15,
    CENTRE_PAIRS = 21,
};

static bool time_again(gate *g, hdx_error *error)
{
    for (size_t i = 0; i < g->block_count && gate_goes_on(g); i++) {
        pair_times times;
        bool timed;
        if (!time_block(g, &g->blocks[i], &times, &timed, error))
            return false;
        if (timed)
            g->blocks[i].times = times;
    }
    return true;
}

/* The median log ratios: of the blocks' times as they are, or `afresh`, of enough new pairs. */
static bool find_centres(gate *g, bool afresh, double centres[CLOCK_COUNT], hdx_error *error)
{
    double(*logs)[CLOCK_COUNT] = calloc(g->block_count + CENTRE_PAIRS, sizeof *logs);
    if (!logs)
        return HDX_FAIL_MEMORY(error);
    size_t count = 0;
    bool ok;
    do {
        ok = !afresh || time_again(g, error);
        for (size_t i = 0; i < g->block_count; i++, count++)
            for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++)
                logs[count][clock] = log(pair_ratio(&g->blocks[i].times, clock));
    } while (ok && afresh && count < CENTRE_PAIRS && !gate_is_hurried(g));
    for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++)
        centres[clock] = gsl_stats_median(&logs[0][clock], CLOCK_COUNT, count);
    free(logs);
    return ok;
}

static bool is_in_doubt(int lead)
{
    return lead > 0 && lead < CONFIRMING_LEAD;
}

/* A block stands out once its outlying runs lead the rest, so one wild run does not clear it. */
static bool find_excess(gate *g, gate_block *block, const double centres[CLOCK_COUNT], double reach,
                        hdx_error *error)
{
    const bool plain = fmax(centres[BY_CPU], centres[BY_ELAPSED]) > log(PLAIN_FACTOR);
    double distances[CLOCK_COUNT][MOST_CONFIRMING_RUNS];
    int leads[CLOCK_COUNT] = {0};
    pair_times times = block->times;
    size_t count = 0;
    for (bool timed = true; timed;) {
        for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++) {
            const double distance = log(pair_ratio(&times, clock)) - centres[clock];
            distances[clock][count] = distance;
            const bool outlying =
                fabs(distance) > OUTLYING * reach && distance * distances[clock][0] > 0;
            if (count == 0 || is_in_doubt(leads[clock]))
                leads[clock] += outlying ? 1 : -1;
            double *cost = &block->times.of[SIDE_OLD][clock];
            *cost = fmin(*cost, times.of[SIDE_OLD][clock]);
        }
        if (++count == MOST_CONFIRMING_RUNS || plain ||
            !(is_in_doubt(leads[BY_CPU]) || is_in_doubt(leads[BY_ELAPSED])))
            break;
        if (!time_block(g, block, &times, &timed, error))
            return false;
    }
    for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++)
        block->excess[clock] = leads[clock] == (plain ? 1 : CONFIRMING_LEAD)
                                   ? exp(gsl_stats_median(distances[clock], 1, count))
                                   : 1;
    block->weight = block->times.of[SIDE_OLD][BY_ELAPSED] * block->excess[BY_ELAPSED];
    return true;
}

static bool judge_blocks(gate *g, bool afresh, double reach, hdx_error *error)
{
    double centres[CLOCK_COUNT];
    bool ok = find_centres(g, afresh, centres, error);
    for (size_t i = 0; ok && i < g->block_count && gate_goes_on(g); i++)
        ok = find_excess(g, &g->blocks[i], centres, reach, error);
    return ok;
}

static bool has_excess(const gate *g)
{
    for (const gate_block *block = g->blocks; block < g->blocks + g->block_count; block++)
        if (block->excess[BY_CPU] != 1 || block->excess[BY_ELAPSED] != 1)
            return true;
    return false;
}

bool find_excesses(gate *g, double reach, hdx_error *error)
{
    /* The median of a few pairs may itself be far out, and a false excess would bias the test. */
    return judge_blocks(g, false, reach, error) &&
           (!gate_goes_on(g) || !has_excess(g) || gate_is_hurried(g) ||
            judge_blocks(g, true, reach, error));
}
