/* Deciding by instructions, or by a count that the builds report. */
#include "bench/gate/counters.h"
#include "bench/gate/pair.h"
#include "bench/gate/steps.h"

/* A process's count moves by some hundreds with the length of its path. */
#define INSTRUCTIONS_PER_START 2000.0
/* Counts that repeat to within this share of the threshold are steady. */
#define STEADY 0.05
/* What must be left of a run if its idle run is taken off. A command may do any work on an idle
 * puzzle, where holedox is known only to start and read. */
#define LEAST_LEFT_OF_A_COMMAND (2.0 / 3)
#define LEAST_LEFT_OF_HOLEDOX 0.05

enum {
    MOST_ROUNDS = 5,
};

static double starts_for(const gate *g, size_t instances)
{
    return g->batch == 1 ? (double)instances : 1;
}

static bool count_idle(gate *g, side_id id, const gate_block *block, build_count *count,
                       hdx_error *error)
{
    const bool command = g->sides[id].kind == KIND_COMMAND;
    const gate_block one = block_of_instance(block->count > 1 ? g->blocks[0].first : block->first);
    build_count idle;
    if (!count_instructions(g, id, RUN_COUNTED_IDLE, command ? &one : block, &idle, error))
        return false;
    count->idle = idle.whole * (command ? starts_for(g, count->instances) : 1);
    return true;
}

/* The idle run is counted only where `count` does not have it yet. */
static bool count_side(gate *g, side_id id, const gate_block *block, build_count *count,
                       hdx_error *error)
{
    const build_count earlier = *count;
    const bool instructions = g->settings.metric.measure == GATE_INSTRUCTIONS;
    if (!(instructions ? count_instructions(g, id, RUN_COUNTED, block, count, error)
                       : count_reported(g, id, earlier.instances > 0, count, error)))
        return false;
    if (isnan(count->whole))
        return true;
    count->instances = block->count > 1 ? g->compared : 1;
    count->idle = earlier.instances > 0 ? earlier.idle : NAN;
    return earlier.instances > 0 || !instructions || !workload_has_puzzles(g->work) ||
           count_idle(g, id, block, count, error);
}

static bool are_known(const build_count counts[SIDE_COUNT])
{
    return counts[SIDE_OLD].instances > 0 && counts[SIDE_NEW].instances > 0;
}

/* Unless `again`, a count that is known is kept. Both must be taken in the same way. */
static bool count_both(gate *g, const gate_block *block, bool again, build_count counts[SIDE_COUNT],
                       hdx_error *error)
{
    for (side_id id = 0; id < SIDE_COUNT && gate_time_left(g) > 0;) {
        const char *counter = g->counter;
        const size_t batch = g->batch;
        if ((again || counts[id].instances == 0) && !count_side(g, id, block, &counts[id], error))
            return false;
        id++;
        if (counter != g->counter || batch != g->batch) {
            counts[SIDE_OLD] = counts[SIDE_NEW] = (build_count){0};
            id = 0;
        } else if (id == SIDE_COUNT) {
            return true;
        }
    }
    counts[SIDE_NEW].instances = 0;
    return true;
}

/* Two commands lose the same, so that neither gains by what it does on an idle puzzle. */
static void choose_what_to_take_off(const gate *g, const build_count counts[SIDE_COUNT],
                                    double taken_off[SIDE_COUNT])
{
    const bool command =
        g->sides[SIDE_OLD].kind == KIND_COMMAND || g->sides[SIDE_NEW].kind == KIND_COMMAND;
    const double least_left = command ? LEAST_LEFT_OF_A_COMMAND : LEAST_LEFT_OF_HOLEDOX;
    bool leaves_enough = true;
    for (side_id id = 0; id < SIDE_COUNT; id++) {
        taken_off[id] = command ? fmin(counts[id].idle, counts[!id].idle) : counts[id].idle;
        leaves_enough &= taken_off[id] <= (1 - least_left) * counts[id].whole;
    }
    if (!leaves_enough)
        taken_off[SIDE_OLD] = taken_off[SIDE_NEW] = 0;
}

bool count_alone(gate *g, size_t index, hdx_error *error)
{
    const gate_block one = block_of_instance(index);
    build_count counts[SIDE_COUNT] = {{0}};
    double taken_off[SIDE_COUNT];
    if (!count_both(g, &one, false, counts, error))
        return false;
    choose_what_to_take_off(g, counts, taken_off);
    for (side_id id = 0; id < SIDE_COUNT && are_known(counts); id++)
        g->instances[index].least[id] = counts[id].whole - taken_off[id];
    return true;
}

static bool check_comparable(gate *g, hdx_error *error)
{
    const build_count *older = &g->counts[SIDE_OLD], *newer = &g->counts[SIDE_NEW];
    const bool by_exec = older->lost_counts != newer->lost_counts;
    if (older->whole + newer->whole == 0)
        return HDX_FAIL(error,
                        "neither build counts any %s on these %ss; give harder ones, or use "
                        "--metric instructions",
                        g->settings.metric.name, workload_noun(g->work));
    if (!by_exec && older->repeated_counts == newer->repeated_counts)
        return true;
    g->unusable[SIDE_NEW] = true;
    const bool of_new = by_exec ? newer->lost_counts > older->lost_counts
                                : newer->repeated_counts > older->repeated_counts;
    return HDX_FAIL(error,
                    "the instructions of these builds cannot be compared: %s %s more often than "
                    "%s does, and Valgrind %s; use --metric time",
                    side_name(of_new), by_exec ? "calls exec or kills a process" : "forks",
                    side_name(!of_new),
                    by_exec ? "loses what a process did until then"
                            : "counts the parent's work again in the child");
}

static double ratio_of(double newer, double older)
{
    return newer == older ? 1 : newer / older;
}

double gate_mean_count_ratio(const gate *g)
{
    double totals[SIDE_COUNT] = {0};
    for (const gate_instance *one = g->instances; one < g->instances + g->work->count; one++)
        for (side_id id = 0; id < SIDE_COUNT && !one->left_out; id++)
            totals[id] += one->counted_runs[id] > 0
                              ? one->count_sum[id] / (double)one->counted_runs[id]
                              : NAN;
    return ratio_of(totals[SIDE_NEW], totals[SIDE_OLD]);
}

/* Reported counts are exact, and fail from the threshold on. Instructions take in a little that is
 * not the solver's, so the gate fails them from a third of it. */
static void conclude(gate *g)
{
    const sequential_rule *rule = &g->settings.rule;
    const build_count *older = &g->counts[SIDE_OLD], *newer = &g->counts[SIDE_NEW];
    const bool exact = g->settings.metric.measure == GATE_REPORTED;
    const double blur = exact ? 0 : INSTRUCTIONS_PER_START * starts_for(g, g->compared);
    const double resolution = exact ? 0 : blur / g->totals[SIDE_OLD];
    const double share = exact ? 1 - 1e-9 : rule->both_ways ? rule->deciding : 1.0 / 3;
    const double boundary = 1 + fmax(rule->threshold * share, resolution);
    const double widest = 1 + fmax(rule->threshold, resolution);
    const double growth = newer->whole - older->whole;
    if (g->ratio.low > boundary)
        gate_conclude(g, GATE_REGRESSION, GROUND_METRIC);
    else if (g->taken_off[SIDE_OLD] > 0 && growth > fmax(rule->threshold * older->whole, blur) &&
             g->pairs < MOST_ROUNDS)
        gate_conclude(g, GATE_REGRESSION, GROUND_WHOLE_COUNTS);
    else if (rule->both_ways && g->ratio.high < 1 / boundary)
        gate_conclude(g, GATE_FASTER, GROUND_METRIC);
    else if (g->ratio.value > boundary || g->ratio.high > widest)
        gate_conclude(g, GATE_UNDECIDED, GROUND_UNSTEADY);
    else if (!exact && gate_both_are(g, KIND_PLUGIN) && g->taken_off[SIDE_OLD] == 0 &&
             growth > blur)
        gate_conclude(g, GATE_UNDECIDED, GROUND_TOO_LITTLE);
    else
        gate_conclude(g, GATE_PASSED, GROUND_METRIC);
}

/* A solver that looks at the clock or draws random numbers has no one count. So a difference is
 * counted again, and the interval spans all that was seen. */
bool decide_by_counts(gate *g, hdx_error *error)
{
    const gate_block all = block_of_all(g);
    const double steady = 1 + STEADY * g->settings.rule.threshold + 1e-5;
    double least[SIDE_COUNT] = {NAN, NAN}, most[SIDE_COUNT] = {NAN, NAN};
    for (side_id id = 0; id < SIDE_COUNT; id++)
        if (g->counts[id].instances != g->compared)
            g->counts[id] = (build_count){0};
    for (bool enough = false; !enough;) {
        build_count counts[SIDE_COUNT] = {g->counts[SIDE_OLD], g->counts[SIDE_NEW]};
        if (!count_both(g, &all, g->pairs > 0, counts, error))
            return false;
        if (!are_known(counts) || g->verdict == GATE_FAULT) {
            g->ground = g->pairs > 0 ? GROUND_UNREPEATED : GROUND_METRIC;
            return true;
        }
        g->counts[SIDE_OLD] = counts[SIDE_OLD];
        g->counts[SIDE_NEW] = counts[SIDE_NEW];
        if (!check_comparable(g, error))
            return false;
        if (g->pairs == 0)
            choose_what_to_take_off(g, counts, g->taken_off);
        bool repeats = true;
        for (side_id id = 0; id < SIDE_COUNT; id++) {
            const double count = fmax(counts[id].whole - g->taken_off[id], 0);
            g->totals[id] = least[id] = fmin(least[id], count);
            most[id] = fmax(most[id], count);
            repeats &= most[id] <= least[id] * steady;
        }
        g->ratio = (estimate){ratio_of(least[SIDE_NEW], least[SIDE_OLD]),
                              ratio_of(least[SIDE_NEW], most[SIDE_OLD]),
                              ratio_of(most[SIDE_NEW], least[SIDE_OLD])};
        enough = ++g->pairs == 1 ? fabs(g->ratio.value - 1) <= steady - 1
                                 : repeats || g->pairs == MOST_ROUNDS;
    }
    if (g->pairs == MOST_ROUNDS)
        findings_add(&g->found, FINDING_NOTE,
                     "The counts differ from run to run; the interval spans those of %d runs.",
                     MOST_ROUNDS);
    conclude(g);
    return true;
}
