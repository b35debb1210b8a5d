#include "bench/gate/gate.h"

#include <string.h>

#include "bench/gate/counters.h"
#include "bench/gate/pair.h"
#include "bench/gate/steps.h"
#include "bench/support/clock.h"
#include "bench/support/scratch.h"
#include "support/array.h"

/* Equal means may differ by so much through rounding. */
#define ROUNDING 1e-9

static const gate_metric common_metrics[] = {{"time", GATE_TIME, HDX_METRIC_WALL},
                                             {"instructions", GATE_INSTRUCTIONS, HDX_METRIC_WALL},
                                             {"nodes", GATE_REPORTED, HDX_METRIC_EXPANDED}};

static gate_metric metric_at(const problem *p, size_t index)
{
    if (index < HDX_COUNT_OF(common_metrics))
        return common_metrics[index];
    const size_t own = index - HDX_COUNT_OF(common_metrics);
    return (gate_metric){own < p->metric_count ? p->metrics[own] : NULL, GATE_REPORTED,
                         (hdx_metric)(HDX_METRIC_COUNT + own)};
}

static const char *metric_name_at(const void *p, size_t index)
{
    return metric_at(p, index).name;
}

bool gate_metric_named(const problem *p, const char *name, gate_metric *metric, hdx_error *error)
{
    size_t index = 0;
    if (!hdx_names_find((hdx_names){"metric", "metrics", metric_name_at, p}, name, &index, error))
        return false;
    /* A problem's own "nodes" go first. Unlike the states expanded, they need not be a count. */
    for (size_t own = 0; own < p->metric_count; own++)
        if (strcmp(name, p->metrics[own]) == 0)
            index = HDX_COUNT_OF(common_metrics) + own;
    *metric = metric_at(p, index);
    return true;
}

static bool open_sides(gate *g, hdx_error *error)
{
    const char *spec = g->settings.spec;
    bool spec_used = !spec;
    for (side_id id = 0; id < SIDE_COUNT; id++) {
        gate_side *s = &g->sides[id];
        g->unusable[id] = !side_open(s, g->work->problem, spec, g->settings.promise, error);
        if (g->unusable[id])
            return false;
        spec_used = spec_used || (s->spec && strcmp(s->spec, spec) == 0);
    }
    if (g->sides[SIDE_OLD].kind != g->sides[SIDE_NEW].kind)
        findings_add(
            &g->found, FINDING_NOTE,
            "The builds are of different kinds, so their times do not cover the same work.");
    return spec_used ||
           HDX_FAIL(error,
                    "--solver %s would not be used: neither build is a holedox program that can "
                    "be started, or a plug-in that it names",
                    spec);
}

static bool set_up_instances(gate *g, hdx_error *error)
{
    const workload *w = g->work;
    const problem_type *type = w->problem->type;
    if (!(g->instances = calloc(w->count, sizeof *g->instances)))
        return HDX_FAIL_MEMORY(error);
    const bool as_text = !type->uses_files && (g->settings.metric.measure == GATE_INSTRUCTIONS ||
                                               !gate_both_are(g, KIND_PLUGIN));
    hdx_error why = {0};
    for (size_t i = 0; i < w->count; i++) {
        const bool unfit = as_text && !type->fits_program(w->items[i].data, &why);
        g->instances[i] = (gate_instance){
            .claims = {SILENT_CLAIM, SILENT_CLAIM}, .left_out = unfit, .least = {NAN, NAN}};
        g->unfit += unfit;
    }
    g->batch = type->takes_batches ? RUNNER_MAX_BATCH : 1;
    return g->unfit < w->count ||
           HDX_FAIL(error, "no %s can be given to a program: %.900s", type->noun, why.message);
}

/* Whatever a count leaves out still shows on the clock. */
static bool check_counts_by_clock(gate *g, hdx_error *error)
{
    const bool in_doubt = g->verdict == GATE_UNDECIDED && g->ground == GROUND_TOO_LITTLE;
    if ((g->verdict != GATE_PASSED && !in_doubt) ||
        (isinf(g->settings.clock_margin) && !gate_count_is_incomplete(g)))
        return true;
    g->verdict = GATE_UNDECIDED;
    sequential_rule rule = g->settings.rule;
    rule.threshold = gate_timed_threshold(g);
    if (!(gate_count_is_incomplete(g) ? decide_by_time(g, rule, error)
                                      : decide_by_totals(g, g->settings.clock_margin, error)))
        return false;
    if (g->verdict != GATE_PASSED && g->ground == GROUND_METRIC)
        g->ground = GROUND_CLOCK;
    if (g->verdict == GATE_PASSED && in_doubt)
        gate_conclude(g, GATE_UNDECIDED, GROUND_TOO_LITTLE);
    if (g->verdict == GATE_PASSED &&
        gate_mean_count_ratio(g) > 1 + g->settings.rule.threshold + ROUNDING)
        gate_conclude(g, GATE_UNDECIDED, GROUND_MEAN_COUNTS);
    return true;
}

static bool measure(gate *g, hdx_error *error)
{
    if (!plan_blocks(g, error))
        return false;
    if (g->settings.metric.measure == GATE_TIME)
        return decide_by_time(g, g->settings.rule, error);
    /* Whole runs are shown whatever the count says. */
    if (gate_goes_on(g) && g->whole.count > 0 && !g->settings.verdict_only && !time_whole(g, error))
        return false;
    return !gate_goes_on(g) || (decide_by_counts(g, error) && check_counts_by_clock(g, error));
}

static bool decide(gate *g, hdx_error *error)
{
    if (!first_pass(g, error))
        return false;
    if (g->verdict != GATE_UNDECIDED)
        return true;
    if (g->checked < g->work->count)
        g->ground = GROUND_UNCHECKED;
    else if (g->settings.answers_only)
        g->verdict = GATE_PASSED;
    else if (g->settings.rule.both_ways && g->unfinished[SIDE_OLD] > 0)
        gate_conclude(g, GATE_FASTER, GROUND_LOST);
    else if (g->compared == 0)
        g->ground = GROUND_NOTHING;
    else
        return measure(g, error) && (g->settings.verdict_only || find_slowest(g, error));
    return true;
}

bool gate_run(gate *g, hdx_error *error)
{
    g->started = now_seconds();
    g->hardware_counter = -1;
    g->ratio = g->clocks[BY_CPU] = g->clocks[BY_ELAPSED] = NO_ESTIMATE;
    g->totals[SIDE_OLD] = g->totals[SIDE_NEW] = NAN;
    if (!(g->random = random_new(error)) ||
        !validator_start(&g->judge, g->work->problem, VALIDATOR_EXPANSIONS, error) ||
        !open_sides(g, error) || !counters_prepare(g, error) || !set_up_instances(g, error))
        return false;
    random_start(g->random, g->settings.seed, g->settings.order);
    if (!decide(g, error))
        return false;
    g->block_totals = sum_of_blocks(g);
    if (g->settings.metric.measure == GATE_TIME && g->block_totals.pairs > 0) {
        const plain_totals plain = gate_plain_totals(g);
        for (side_id id = 0; id < SIDE_COUNT; id++)
            g->totals[id] = plain.sums.of[id][g->ground_clock];
    }
    g->seconds = now_seconds() - g->started;
    return !g->found.failed || HDX_FAIL_MEMORY(error);
}

void gate_free(gate *g)
{
    side_close(&g->sides[SIDE_OLD]);
    side_close(&g->sides[SIDE_NEW]);
    for (size_t i = 0; i < g->fault_count; i++)
        free((char *)g->faults[i].reason);
    free(g->faults);
    run_store_free(&g->runs);
    free(g->instances);
    free(g->blocks);
    findings_free(&g->found);
    validator_free(&g->judge);
    random_free(g->random);
    counters_close(g);
    scratch_remove(g->scratch);
}
