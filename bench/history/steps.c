/* Finding steps. Each build is screened against its anchor, the build of the last
 * change, so that noise does not add up along the range. A screen only raises a suspicion: a change
 * is named if a fresh and stricter test of the two neighbours confirms it. */
#include "bench/gate/words.h"
#include "bench/history/walker.h"
#include "bench/support/interrupt.h"
#include "support/array.h"

#define SCREENING_RISK 0.02
#define SCREENING_WATCHED_SECONDS 1.0
/* Builds that do the same work differ by a percent or so in their layout, and a range has many. So
 * a step must be nearer to the threshold than the gate asks. */
#define STEP_HARMLESS 0.5
#define STEP_DECIDING 0.75
/* In thresholds, since either end of a drift may be off by that much. */
#define DRIFT_THRESHOLD 1.5

enum {
    SCREENING_WATCHED_PAIRS = 30,
};

static double level_since(const history *h, size_t anchor, size_t index)
{
    double level = 1;
    for (size_t i = anchor + 1; i <= index; i++)
        level *= commit_is_sound(&h->commits[i]) ? h->commits[i].step.ratio.value : 1;
    return level;
}

/* Of whatever made the verdict, which beside a count may be the clock. */
static estimate size_of_change(const gate *g)
{
    const plain_totals plain = gate_plain_totals(g);
    switch (g->ground) {
    case GROUND_LOST:
        return NO_ESTIMATE;
    case GROUND_CLOCK:
        return g->clocks[g->ground_clock];
    case GROUND_TOTALS:
    case GROUND_WHOLE_RUNS:
        return totals_ratio(&plain, g->ground_clock);
    case GROUND_WHOLE_COUNTS:
        return (estimate){gate_whole_count(g, SIDE_NEW) / gate_whole_count(g, SIDE_OLD), NAN, NAN};
    default:
        return g->ratio;
    }
}

static void read_verdict(const gate *g, size_t older, size_t newer, comparison_result *result)
{
    static const change_kind kinds[] = {[GATE_UNDECIDED] = CHANGE_UNDECIDED,
                                        [GATE_PASSED] = CHANGE_NONE,
                                        [GATE_FASTER] = CHANGE_FASTER,
                                        [GATE_REGRESSION] = CHANGE_SLOWER,
                                        [GATE_FAULT] = CHANGE_NONE};
    result->step = (commit_step){kinds[g->verdict], size_of_change(g), older};
    describe_verdict(&result->words, g);
    if (g->ground == GROUND_LOST) {

        HDX_FAIL(&result->words, "It %s what the commit before %s.",
                 g->verdict == GATE_FASTER ? "finishes" : "does not finish",
                 g->verdict == GATE_FASTER ? "does not" : "does");
    }
    if (g->verdict != GATE_FAULT)
        return;
    /* A dispute is laid on the commit that departs from the answers so far. */
    const side_id blamed = g->at_fault[SIDE_OLD] && !g->at_fault[SIDE_NEW] ? SIDE_OLD : SIDE_NEW;
    result->faulty = blamed == SIDE_OLD ? older : newer;
    for (size_t i = g->fault_count; i-- > 0;)
        if (g->faults[i].solver == blamed || older == newer)
            HDX_FAIL(&result->words, "On %s, it %s.", workload_name(g->work, g->faults[i].instance),
                     g->faults[i].reason);
}

/* A build that cannot be loaded is at fault; one that cannot be counted leaves its step open. */
static bool excuse_failure(const history *h, const gate *g, size_t older, size_t newer,
                           comparison_result *result, const hdx_error *error)
{
    const bool old_was_excused =
        g->unusable[SIDE_OLD] && h->commits[older].step.kind == CHANGE_UNDECIDED;
    if (older == newer || !(g->unusable[SIDE_NEW] || old_was_excused))
        return false;
    result->step = (commit_step){CHANGE_UNDECIDED, NO_ESTIMATE, older};
    result->faulty = g->unusable[SIDE_NEW] && g->checked < g->work->count ? newer : NO_COMMIT;
    HDX_FAIL(&result->words, "%s", error->message);
    return true;
}

/* An interrupt is a failure here, so that nothing is made of what it cut short. */
static bool compare(walker *w, size_t older, size_t newer, gate_settings settings,
                    comparison_result *result, hdx_error *error)
{
    history *h = w->h;
    commit_build *const builds[] = {build_of(w, older), build_of(w, newer)};
    gate g = {settings, .work = h->work};
    g.settings.order = ++w->comparisons;
    for (side_id id = 0; id < SIDE_COUNT; id++) {
        g.sides[id] = (gate_side){h->recipe.built, builds[id]->copy.folder,
                                  .title = h->commits[id == SIDE_OLD ? older : newer].hash.text};
        g.counts[id] = builds[id]->count;
    }
    *result = (comparison_result){.faulty = NO_COMMIT};
    bool ok = gate_run(&g, error);
    if (ok)
        read_verdict(&g, older, newer, result);
    else
        ok = excuse_failure(h, &g, older, newer, result, error);
    if (g.verdict != GATE_FAULT && g.checked == h->work->count)
        h->left_out = HDX_MAX(h->left_out, g.checked - g.compared);
    for (side_id id = 0; id < SIDE_COUNT; id++) {
        builds[id]->count = g.counts[id];
        /* The other's fault may have ended its runs before they had read everything. */
        if (older != newer && result->faulty == older)
            continue;
        ok = ok && (builds[id]->has_run ||
                    footprint_finish(&builds[id]->files, builds[id]->copy.root, error));
        builds[id]->has_run = true;
    }
    gate_free(&g);
    return ok && !interrupt_signal();
}

bool check_alone(walker *w, size_t index, comparison_result *result, hdx_error *error)
{
    gate_settings settings = w->h->settings;
    settings.answers_only = true;
    if (!compare(w, index, index, settings, result, error))
        return false;
    return result->step.kind != CHANGE_UNDECIDED ||
           HDX_FAIL(error, "one commit cannot be run twice on the %ss in %g s; give more --seconds",
                    workload_noun(w->h->work), settings.seconds);
}

static bool screen(walker *w, size_t anchor, size_t index, comparison_result *result,
                   hdx_error *error)
{
    gate_settings settings = w->h->settings;
    settings.rule.harmless = 0;
    settings.rule.risk = settings.rule.risk_of_missing = SCREENING_RISK;
    settings.watched_pairs = SCREENING_WATCHED_PAIRS;
    settings.watched_seconds = fmin(settings.watched_seconds, SCREENING_WATCHED_SECONDS);
    return compare(w, anchor, index, settings, result, error);
}

/* The commits share the risk of one gate. */
static bool confirm(walker *w, size_t older, size_t index, double thresholds,
                    comparison_result *result, hdx_error *error)
{
    gate_settings settings = w->h->settings;
    settings.rule.threshold *= thresholds;
    settings.rule.harmless = STEP_HARMLESS;
    settings.rule.deciding = STEP_DECIDING;
    settings.rule.risk /= (double)w->h->count;
    return compare(w, older, index, settings, result, error);
}

static bool exceeds(const history *h, double ratio, double thresholds)
{
    return !(fabs(log(ratio)) <= log1p(thresholds * STEP_DECIDING * h->settings.rule.threshold));
}

bool measure_step(walker *w, size_t anchor, size_t previous, size_t index,
                  comparison_result *result, hdx_error *error)
{
    const history *h = w->h;
    history_commit *commit = &h->commits[index];
    const bool by_time = h->settings.metric.measure == GATE_TIME;
    const double before = level_since(h, anchor, previous);
    double factor = NAN;
    /* Counts have no noise to add up, so they need neither a screen nor an anchor. */
    if (by_time && !screen(w, anchor, index, result, error))
        return false;
    if (by_time && result->faulty != NO_COMMIT)
        return true;
    const bool is_suspect = !by_time || result->step.kind != CHANGE_NONE;
    if (by_time && result->step.kind != CHANGE_UNDECIDED)
        factor = result->step.ratio.value / before;
    if ((is_suspect || exceeds(h, factor, 1)) && !confirm(w, previous, index, 1, result, error))
        return false;
    if (result->faulty != NO_COMMIT)
        return true;
    commit->step = result->step;
    commit->step.since = previous;
    if (commit->step.kind != CHANGE_NONE)
        return true;
    if (isfinite(factor))
        commit->step.ratio = (estimate){factor, NAN, NAN};

    const double level = before * commit->step.ratio.value;
    if (anchor == previous || !exceeds(h, level, DRIFT_THRESHOLD))
        return true;
    if (!confirm(w, anchor, index, DRIFT_THRESHOLD, result, error))
        return false;
    if (result->step.kind == CHANGE_SLOWER || result->step.kind == CHANGE_FASTER)
        commit->drift = result->step;
    return true;
}
