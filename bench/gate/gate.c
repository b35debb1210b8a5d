#include "bench/gate/gate.h"

#include <string.h>
#include <unistd.h>

#include "bench/gate/pair.h"
#include "bench/gate/steps.h"
#include "bench/support/clock.h"
#include "bench/support/plural.h"
#include "bench/support/scratch.h"
#include "formats/format.h"

const char *const gate_metric_names[] = {"time", "instructions", "nodes", NULL};

static bool open_sides(gate *g, hdx_error *error)
{
    const char *spec = g->settings.spec;
    bool spec_used = !spec;
    for (gate_side *s = g->sides; s < g->sides + SIDE_COUNT; s++) {
        if (!side_open(s, spec, g->settings.promise, error))
            return false;
        spec_used = spec_used || (s->spec && strcmp(s->spec, spec) == 0);
    }
    if (g->sides[SIDE_OLD].kind != g->sides[SIDE_NEW].kind && g->settings.metric == GATE_TIME)
        findings_add(
            &g->found, FINDING_NOTE,
            "The builds are of different kinds, so their times do not cover the same work.");
    return spec_used ||
           HDX_FAIL(error,
                    "--solver %s would not be used: neither build is a holedox program that can "
                    "be started, or a plug-in that it names",
                    spec);
}

static bool set_up_puzzles(gate *g, hdx_error *error)
{
    if (g->list.count == 0 && !pick_puzzles(g, error))
        return false;
    if (!(g->puzzles = calloc(g->list.count, sizeof *g->puzzles)))
        return HDX_FAIL_MEMORY(error);
    const bool as_text = g->settings.metric == GATE_INSTRUCTIONS ||
                         g->sides[SIDE_OLD].kind != KIND_PLUGIN ||
                         g->sides[SIDE_NEW].kind != KIND_PLUGIN;
    hdx_error why = {0};
    for (size_t i = 0; i < g->list.count; i++) {
        const hdx_puzzle *puzzle = g->list.items[i];
        const bool unfit =
            as_text && !hdx_format_holds(hdx_format_for_rule(puzzle->rule), puzzle, &why);
        g->puzzles[i] = (gate_puzzle){.known = NO_EVIDENCE,
                                      .claims = {SILENT_CLAIM, SILENT_CLAIM},
                                      .left_out = unfit,
                                      .least = {NAN, NAN}};
        g->unfit += unfit;
    }
    return g->unfit < g->list.count ||
           HDX_FAIL(error, "no puzzle can be given to a program: %.900s", why.message);
}

static void add_notes(gate *g)
{
    size_t left_out = 0;
    for (size_t i = 0; i < g->list.count; i++)
        left_out += g->puzzles[i].left_out;
    const size_t unfinished = left_out - g->unfit;
    if (g->unfit > 0)
        findings_add(&g->found, FINDING_NOTE,
                     "Left out: %zu puzzle%s that the judges' formats cannot hold.", g->unfit,
                     plural(g->unfit));
    if (unfinished > g->lost && g->verdict != GATE_FAULT)
        findings_add(&g->found, FINDING_NOTE,
                     "Left out: %zu puzzle%s that OLD does not finish within the limits.",
                     unfinished - g->lost, plural(unfinished - g->lost));
    if (g->checked < g->list.count && g->verdict == GATE_UNDECIDED)
        findings_add(&g->found, FINDING_NOTE,
                     "Time ran out after the answers to %zu of the %zu puzzles were checked.",
                     g->checked, g->list.count);
}

bool gate_run(gate *g, hdx_error *error)
{
    g->started = now_seconds();
    g->hardware_counter = -1;
    g->ratio = g->clocks[BY_CPU] = g->clocks[BY_ELAPSED] = NO_ESTIMATE;
    g->totals[SIDE_OLD] = g->totals[SIDE_NEW] = NAN;
    const bool by_time = g->settings.metric == GATE_TIME;
    if (!(g->random = random_new(error)) ||
        !validator_start(&g->judge, problem_default(), VALIDATOR_EXPANSIONS, error) ||
        !open_sides(g, error) || (!by_time && !counting_prepare(g, error)) ||
        !set_up_puzzles(g, error))
        return false;
    random_start(g->random, g->settings.seed, 0);
    if (!cross_check(g, error))
        return false;
    if (gate_goes_on(g) && g->compared > 0 &&
        !((by_time ? decide_by_time : decide_by_counts)(g, error) && find_slowest(g, error)))
        return false;
    add_notes(g);
    g->seconds = now_seconds() - g->started;
    return !g->found.failed || HDX_FAIL_MEMORY(error);
}

void gate_free(gate *g)
{
    side_close(&g->sides[SIDE_OLD]);
    side_close(&g->sides[SIDE_NEW]);
    for (size_t i = 0; g->puzzles && i < g->list.count; i++) {
        evidence_free(&g->puzzles[i].known);
        hdx_puzzle_free(g->puzzles[i].idle);
    }
    free(g->puzzles);
    free(g->blocks);
    puzzle_list_free(&g->list);
    findings_free(&g->found);
    validator_free(&g->judge);
    random_free(g->random);
    scratch_remove(g->scratch);
    if (g->counter && g->hardware_counter >= 0)
        (void)close(g->hardware_counter);
}
