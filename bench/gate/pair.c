#include "bench/gate/pair.h"

#include <sched.h>

#include "bench/support/clock.h"
#include "bench/support/interrupt.h"
#include "support/array.h"

#define LEAST_SECONDS 1e-9
/* A program is a fresh process anyway. Its runner is renewed only to follow the free CPU. */
#define RUNNER_SECONDS 0.5
/* A side has failed only if it does so even with so many times the other's time. */
#define TIMEOUT_MARGIN 3

enum {
    MOST_TURNS = 12,
    MOST_SHIFT_PAGES = 4096,
    LEAST_TRIES_TO_LOSE = 2,
    MOST_TRIES = 3,
    /* An instance that OLD fails is only left out, which is not worth much time to avoid. */
    LIMITS_LEFT_FOR_OLD = 10,
    LIMITS_LEFT_FOR_NEW = 2,
};

double gate_time_left(const gate *g)
{
    return interrupt_signal() ? 0 : g->started + g->settings.seconds - now_seconds();
}

bool sides_refresh(gate *g, hdx_error *error)
{
    bool fresh = now_seconds() < g->restarted + RUNNER_SECONDS;
    for (side_id id = 0; id < SIDE_COUNT; id++)
        fresh = fresh && g->sides[id].runner && g->sides[id].kind != KIND_PLUGIN;
    if (fresh)
        return true;
    const int cpu = sched_getcpu();
    const size_t shift = random_between(g->random, 1, MOST_SHIFT_PAGES);
    const uint32_t first = random_below(g->random, SIDE_COUNT);
    side_stop(&g->sides[SIDE_OLD]);
    side_stop(&g->sides[SIDE_NEW]);
    g->restarted = now_seconds();
    return side_start(&g->sides[first], cpu, shift, error) &&
           side_start(&g->sides[!first], cpu, shift, error);
}

/* The second side runs whatever became of the first, since its answers count too. */
static bool run_both(gate *g, run_purpose purpose, const gate_block *block, double seconds,
                     block_outcome outcomes[SIDE_COUNT], hdx_error *error)
{
    const side_id first = random_below(g->random, SIDE_COUNT), second = !first;
    const size_t batch = g->batch;
    outcomes[second] = (block_outcome){.stop = HDX_STOP_SOLVED};
    return block_run(g, first, purpose, block, seconds, &outcomes[first], error) &&
           (g->batch != batch ||
            block_run(g, second, purpose, block, seconds, &outcomes[second], error));
}

static bool both_answered(const block_outcome outcomes[SIDE_COUNT])
{
    return hdx_stop_is_answer(outcomes[SIDE_OLD].stop) &&
           hdx_stop_is_answer(outcomes[SIDE_NEW].stop);
}

/* A fresh worker finds the caches cold, which is noise to both sides. An instance that fills a
 * block by itself is too long for that to matter, and a block without a weight is not tested. */
static bool warm_up(gate *g, const gate_block *block, double seconds, hdx_error *error)
{
    const gate_block one = block_of_instance(block->first);
    block_outcome ignored[SIDE_COUNT];
    return block->weight == 0 || block->count * block->repeats == 1 ||
           !gate_both_are(g, KIND_PLUGIN) ||
           run_both(g, RUN_TO_WARM_UP, &one, seconds, ignored, error);
}

static bool try_pair(gate *g, run_purpose purpose, const gate_block *block, double seconds,
                     pair_outcome *pair, block_outcome outcomes[SIDE_COUNT], hdx_error *error)
{
    /* A machine's speed drifts within milliseconds, and workers can take turns faster than that. */
    const size_t turns = gate_both_are(g, KIND_PLUGIN) ? HDX_MIN(block->count, MOST_TURNS) : 1;
    pair->times = (pair_times){0};
    if (!sides_refresh(g, error) || !warm_up(g, block, seconds, error))
        return false;
    size_t turn = 0;
    do {
        const size_t from = block->count * turn / turns, to = block->count * (turn + 1) / turns;
        gate_block part = *block;
        part.first += from;
        part.count = to - from;
        if (!run_both(g, purpose, &part, seconds, outcomes, error))
            return false;
        for (side_id id = 0; id < SIDE_COUNT; id++)
            for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++)
                pair->times.of[id][clock] += fmax(outcomes[id].seconds[clock], LEAST_SECONDS);
    } while (++turn < turns && both_answered(outcomes));
    pair->processes = HDX_MIN(outcomes[SIDE_OLD].processes, outcomes[SIDE_NEW].processes);
    return judge_claims(g, block, error);
}

static bool may_try_again(const gate *g, side_id failing, size_t tries, double seconds)
{
    const bool accuses = failing == SIDE_NEW || g->settings.rule.both_ways;
    return (accuses && tries < LEAST_TRIES_TO_LOSE) ||
           (tries < MOST_TRIES &&
            gate_time_left(g) > seconds * (accuses ? LIMITS_LEFT_FOR_NEW : LIMITS_LEFT_FOR_OLD));
}

static void note_unfinished(gate *g, side_id id, const gate_block *block,
                            const block_outcome *outcome, size_t tries)
{
    g->unfinished[id]++;
    if (id == SIDE_OLD)
        return;
    findings_add(&g->found, FINDING_FAULT, "On %s%s, NEW %s%s in %zu tries, where OLD finishes.",
                 workload_name(g->work, outcome->instance),
                 block->count * block->repeats > 1 ? " or its batch" : "",
                 outcome->stop == HDX_STOP_GAVE_UP ? "gave no answer: " : "", outcome->reason.text,
                 tries);
    gate_conclude(g, GATE_REGRESSION, GROUND_LOST);
}

bool pair_run(gate *g, run_purpose purpose, const gate_block *block, double seconds,
              pair_outcome *pair, hdx_error *error)
{
    size_t failures[SIDE_COUNT] = {0};
    for (*pair = (pair_outcome){.ending = PAIR_CUT};;) {
        const size_t batch = g->batch;
        block_outcome outcomes[SIDE_COUNT];
        if (!try_pair(g, purpose, block, seconds, pair, outcomes, error))
            return false;
        if (g->verdict == GATE_FAULT || (!both_answered(outcomes) && gate_time_left(g) <= 0))
            return true;
        if (g->batch != batch)
            continue;
        if (both_answered(outcomes))
            break;
        const side_id failing = hdx_stop_is_answer(outcomes[SIDE_OLD].stop) ? SIDE_NEW : SIDE_OLD;
        const bool is_alone = hdx_stop_is_answer(outcomes[!failing].stop) && !failures[!failing];
        failures[failing]++;
        for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++)
            pair->wasted.of[failing][clock] +=
                fmax(0, pair->times.of[failing][clock] - pair->times.of[!failing][clock]);
        seconds = fmax(seconds, TIMEOUT_MARGIN * outcomes[!failing].seconds[BY_ELAPSED]);
        if (purpose == RUN_TO_TIME && is_alone &&
            may_try_again(g, failing, failures[failing], seconds))
            continue;
        if (purpose == RUN_TO_TIME && is_alone)
            note_unfinished(g, failing, block, &outcomes[failing], failures[failing]);
        pair->ending = PAIR_UNFINISHED;
        return true;
    }
    /* An instance that needs most of its limit says nothing by passing it now and then. */
    for (side_id id = 0; id < SIDE_COUNT; id++)
        if (TIMEOUT_MARGIN * pair->times.of[id][BY_ELAPSED] < seconds)
            g->limit_hits[id] += failures[id];
    pair->ending = PAIR_TIMED;
    return true;
}
