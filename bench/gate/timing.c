/* Deciding by time. The question is about the total over the set, so blocks are drawn in proportion
 * to their time. Each pair feeds the sequential test, and the plain totals that may veto it. */
#include <gsl/gsl_cdf.h>

#include "bench/gate/pair.h"
#include "bench/gate/steps.h"

/* The most that a noisy elapsed time may leave open, beyond the threshold. */
#define NOISY_ALLOWANCE 0.1
/* Two copies of one program differ by tens of microseconds in starting. So the threshold of a whole
 * run is taken of at least so many seconds. */
#define LEAST_WHOLE_SECONDS 0.01
/* Of --seconds: for whole runs before the test, which are shown whatever the verdict. */
#define OPENING_SHARE 0.02

enum {
    OPENING_WHOLE_PAIRS = 3,
    PAIRS_TO_RARER_LOOKS = 64,
    PAIRS_BEFORE_TOTALS = 60,
    BLOCKS_TO_A_WHOLE_PAIR = 8, /* in the watch for stalls */
    DRAW_STEPS = 1 << 30,
};

typedef struct {
    gate *g;
    double threshold; /* of the plain totals */
    bool has_test;
    sequential_test tests[CLOCK_COUNT];
    gate_verdict tested;
    double watch_ends; /* as the time that is left then */
} timing;

/* Both sides lose the same, and at most half of the shorter run. */
static pair_times less_start_up(const gate *g, pair_times times, size_t processes)
{
    const double seconds =
        g->settings.metric.measure == GATE_TIME ? g->taken_off[SIDE_OLD] * (double)processes : 0;
    for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++) {
        const double shared =
            fmin(seconds, fmin(times.of[SIDE_OLD][clock], times.of[SIDE_NEW][clock]) / 2);
        times.of[SIDE_OLD][clock] -= shared;
        times.of[SIDE_NEW][clock] -= shared;
    }
    return times;
}

bool time_block(gate *g, gate_block *block, pair_times *times, bool *timed, hdx_error *error)
{
    /* A program may be silent for a whole block, and one that only just kept its limit is sound. */
    const double usual =
        2 * fmax(block->times.of[SIDE_OLD][BY_ELAPSED], block->times.of[SIDE_NEW][BY_ELAPSED]);
    pair_outcome pair;
    /* The counts are taken with the first seeds, and the watch that follows them tries others. */
    block->round += g->settings.metric.measure == GATE_TIME || g->pairs > 0;
    if (!pair_run(g, RUN_TO_TIME, block, g->settings.limits.seconds + usual, &pair, error))
        return false;
    *timed = pair.ending == PAIR_TIMED;
    if (!*timed)
        return true;
    *times = less_start_up(g, pair.times, pair.processes);
    for (side_id id = 0; id < SIDE_COUNT; id++)
        for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++)
            pair.times.of[id][clock] += pair.wasted.of[id][clock];
    totals_add_pair(&block->totals, &pair.times);
    g->pairs += g->settings.metric.measure == GATE_TIME;
    if (g->settings.timings)
        (void)fprintf(g->settings.timings, "%zu,%.9f,%.9f,%.9f,%.9f\n",
                      block == &g->whole ? g->block_count : (size_t)(block - g->blocks),
                      pair.times.of[SIDE_OLD][BY_CPU], pair.times.of[SIDE_NEW][BY_CPU],
                      pair.times.of[SIDE_OLD][BY_ELAPSED], pair.times.of[SIDE_NEW][BY_ELAPSED]);
    return true;
}

plain_totals sum_of_blocks(const gate *g)
{
    plain_totals sum = {0};
    for (const gate_block *block = g->blocks; block < g->blocks + g->block_count; block++)
        totals_add_mean(&sum, &block->totals, block->repeats);
    return sum;
}

static double mean_excess(const gate *g, gate_clock clock)
{
    double before = 0, after = 0;
    for (const gate_block *block = g->blocks; block < g->blocks + g->block_count; block++) {
        before += block->times.of[SIDE_OLD][clock];
        after += block->times.of[SIDE_OLD][clock] * block->excess[clock];
    }
    return after / before;
}

static gate_block *draw_block(const gate *g)
{
    double total = 0;
    for (size_t i = 0; i < g->block_count; i++)
        total += g->blocks[i].weight;
    double mark = total * random_below(g->random, DRAW_STEPS) / DRAW_STEPS;
    gate_block *block = g->blocks;
    for (; block + 1 < g->blocks + g->block_count && mark >= block->weight; block++)
        mark -= block->weight;
    return block;
}

/* On a busy machine, elapsed time may never be known as finely as CPU time. */
static bool is_too_noisy_to_wait_for(const sequential_test tests[CLOCK_COUNT], bool seeks_gain)
{
    const estimate cpu = sequential_estimate(&tests[BY_CPU]),
                   elapsed = sequential_estimate(&tests[BY_ELAPSED]);
    const double most = 1 + tests->rule.threshold + NOISY_ALLOWANCE;
    return elapsed.high / elapsed.low > pow(cpu.high / cpu.low, 2) && elapsed.low < 1 &&
           elapsed.high < most && (!seeks_gain || (elapsed.high > 1 && elapsed.low > 1 / most));
}

static gate_verdict verdict_of_tests(const sequential_test tests[CLOCK_COUNT])
{
    const sequential_finding by_cpu = sequential_decide(&tests[BY_CPU]),
                             by_elapsed = sequential_decide(&tests[BY_ELAPSED]);
    if (by_cpu == SEQUENTIAL_SLOWER || by_elapsed == SEQUENTIAL_SLOWER)
        return GATE_REGRESSION;
    const bool seeks_gain = tests->rule.both_ways && by_cpu != SEQUENTIAL_FASTER;
    if (by_cpu == SEQUENTIAL_OPEN ||
        (by_elapsed == SEQUENTIAL_OPEN && !is_too_noisy_to_wait_for(tests, seeks_gain)))
        return GATE_UNDECIDED;
    return by_cpu == SEQUENTIAL_FASTER || by_elapsed == SEQUENTIAL_FASTER ? GATE_FASTER
                                                                          : GATE_PASSED;
}

static bool time_next_block(timing *t, hdx_error *error)
{
    gate *g = t->g;
    gate_block *block = draw_block(g);
    pair_times times;
    bool timed;
    if (!time_block(g, block, &times, &timed, error))
        return false;
    if (!timed || !t->has_test)
        return true;
    for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++) {
        const double ratio = pair_ratio(&times, clock) / block->excess[clock];
        if (!sequential_add(&t->tests[clock], ratio * mean_excess(g, clock), error))
            return false;
    }
    /* A look goes over all the pairs, so looks grow rarer. */
    if (t->tests->count % (1 + t->tests->count / PAIRS_TO_RARER_LOOKS) == 0)
        t->tested = verdict_of_tests(t->tests);
    return true;
}

bool time_whole(gate *g, hdx_error *error)
{
    pair_times ignored;
    bool timed;
    if (!time_block(g, &g->whole, &ignored, &timed, error))
        return false;
    /* Where no such run ends on either side, there is nothing to compare. */
    if (!timed && g->whole.totals.pairs == 0)
        g->whole.count = 0;
    return true;
}

/* The time of a run that hit a limit is not known, so the totals cannot answer for it. */
static totals_finding weigh_limits(const gate *g)
{
    const unsigned newer = (unsigned)g->limit_hits[SIDE_NEW],
                   older = (unsigned)g->limit_hits[SIDE_OLD];
    if (newer <= older)
        return TOTALS_WITHIN;
    return gsl_cdf_binomial_P(older, 0.5, older + newer) < g->settings.rule.risk
               ? TOTALS_SHOWN_ABOVE
               : TOTALS_ABOVE;
}

/* Gives the gravest finding, and sets the gate's ground to that of the first which has it. */
static totals_finding weigh_totals(const timing *t)
{
    gate *g = t->g;
    plain_totals whole = {0};
    totals_add_mean(&whole, &g->whole.totals, 1);
    const plain_totals blocks = sum_of_blocks(g);
    totals_finding gravest = weigh_limits(g);
    g->ground = gravest == TOTALS_WITHIN ? GROUND_METRIC : GROUND_LIMITS;
    for (gate_ground ground = GROUND_TOTALS; ground <= GROUND_WHOLE_RUNS; ground++)
        for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++) {
            const totals_finding found =
                ground == GROUND_TOTALS
                    ? totals_decide(&blocks, clock, t->threshold, 0)
                    : totals_decide(&whole, clock, t->threshold, LEAST_WHOLE_SECONDS);
            if (found <= gravest)
                continue;
            gravest = found;
            g->ground = ground;
            g->ground_clock = clock;
        }
    return gravest;
}

/* Totals that are near the threshold may hold the first stalls of many. */
static bool is_watching(const timing *t)
{
    const gate_settings *settings = &t->g->settings;
    const plain_totals blocks = sum_of_blocks(t->g);
    return gate_time_left(t->g) > t->watch_ends &&
           (blocks.pairs < settings->watched_pairs ||
            pair_ratio(&blocks.sums, BY_CPU) > 1 + settings->rule.deciding * t->threshold);
}

static bool wants_whole(const timing *t)
{
    const gate *g = t->g;
    const size_t pairs = g->whole.totals.pairs;
    if (g->whole.count == 0)
        return false;
    if (pairs == 0 || (pairs < OPENING_WHOLE_PAIRS && !g->settings.verdict_only &&
                       SIDE_COUNT * OPENING_WHOLE_PAIRS * pair_seconds(&g->whole.times) <
                           OPENING_SHARE * g->settings.seconds))
        return true;
    if (t->tested == GATE_UNDECIDED)
        return false;
    /* They cost more than blocks, and get at most half of the watch. */
    const size_t block_pairs = sum_of_blocks(g).pairs;
    return g->ground == GROUND_WHOLE_RUNS ||
           (pairs * BLOCKS_TO_A_WHOLE_PAIR < block_pairs && pairs * g->block_count < block_pairs);
}

/* It measures a change more finely than the totals do. */
static bool test_has_had_its_say(const timing *t)
{
    return t->tested != GATE_UNDECIDED || t->tests->count >= PAIRS_BEFORE_TOTALS ||
           gate_time_left(t->g) < t->watch_ends;
}

static void weigh(const timing *t)
{
    gate *g = t->g;
    if (g->verdict != GATE_UNDECIDED)
        return;
    const totals_finding totals = weigh_totals(t);
    /* Until the test has decided there are only a few whole runs, and it is not they that delay. */
    if (t->tested == GATE_UNDECIDED && totals == TOTALS_ABOVE && g->ground == GROUND_WHOLE_RUNS)
        g->ground = GROUND_METRIC;
    if (t->tested == GATE_REGRESSION)
        gate_conclude(g, GATE_REGRESSION, GROUND_METRIC);
    else if (totals == TOTALS_SHOWN_ABOVE && test_has_had_its_say(t))
        g->verdict = GATE_REGRESSION;
    else if (totals == TOTALS_WITHIN && !is_watching(t))
        g->verdict = t->tested;
}

static bool time_until_decided(timing *t, hdx_error *error)
{
    gate *g = t->g;
    const gate_settings *settings = &g->settings;
    const double left = gate_time_left(g);
    t->watch_ends = left - fmin(settings->watched_seconds, left / 2);
    while (gate_goes_on(g)) {
        if (!(wants_whole(t) ? time_whole(g, error) : time_next_block(t, error)))
            return false;
        /* The run that the end of the time cut short may have been a stall. */
        if (gate_time_left(g) > 0)
            weigh(t);
    }
    return true;
}

static void sum_up(const timing *t)
{
    gate *g = t->g;
    for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++)
        g->clocks[clock] = sequential_estimate(&t->tests[clock]);
    const bool by_totals = g->ground == GROUND_TOTALS || g->ground == GROUND_WHOLE_RUNS;
    if (!by_totals) {
        /* Elapsed time speaks where it shows a change, and CPU time shows a lesser one or none. */
        const sequential_finding by_elapsed = sequential_decide(&t->tests[BY_ELAPSED]);
        const bool changed = by_elapsed == SEQUENTIAL_SLOWER ||
                             (by_elapsed == SEQUENTIAL_FASTER && g->verdict != GATE_REGRESSION);
        const bool waits = changed && (sequential_decide(&t->tests[BY_CPU]) != by_elapsed ||
                                       g->clocks[BY_ELAPSED].low > g->clocks[BY_CPU].high ||
                                       g->clocks[BY_ELAPSED].high < g->clocks[BY_CPU].low);
        g->ground_clock = waits ? BY_ELAPSED : BY_CPU;
    }
    if (g->settings.metric.measure != GATE_TIME)
        return;
    g->block_totals = sum_of_blocks(g);
    const plain_totals plain = gate_plain_totals(g);
    g->ratio = by_totals ? totals_ratio(&plain, g->ground_clock) : g->clocks[g->ground_clock];
}

bool decide_by_time(gate *g, sequential_rule rule, hdx_error *error)
{
    timing t = {g, rule.threshold, true, .tests = {{.rule = rule}, {.rule = rule}}};
    for (gate_block *block = g->blocks; block < g->blocks + g->block_count; block++)
        block->times = less_start_up(g, block->times, block->processes);
    const bool ok =
        find_excesses(g, sequential_reach(&rule), error) && time_until_decided(&t, error);
    if (ok && t.tests->count > 0)
        sum_up(&t);
    sequential_free(&t.tests[BY_CPU]);
    sequential_free(&t.tests[BY_ELAPSED]);
    return ok;
}

bool decide_by_totals(gate *g, double threshold, hdx_error *error)
{
    for (gate_block *block = g->blocks; block < g->blocks + g->block_count; block++)
        block->weight = pair_seconds(&block->times);
    return time_until_decided(&(timing){g, threshold, .tested = GATE_PASSED}, error);
}
