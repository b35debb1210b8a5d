#include "bench/stats/group_summary.h"

#include <string.h>

#include "support/array.h"
#include "support/error.h"

static double par2(const solver_summary *sum, size_t started, double limit)
{
    const size_t unfinished = started - sum->finished;
    if (started == 0 || (unfinished > 0 && limit == 0))
        return NAN;
    const double total = sum->finished > 0 ? sum->time.total : 0;
    return (total + 2 * limit * (double)unfinished) / (double)started;
}

static distribution describe_rounds(const summary *s, size_t instance, size_t solver, double *times)
{
    const trial *t = experiment_trial(s->experiment, instance, solver);
    const uint32_t rounds = trial_finished(t) ? t->rounds : 0;
    for (uint32_t round = 0; round < rounds; round++)
        times[round] = round_figure(&s->measured, instance, solver, round, s->measured.clock);
    return describe(times, rounds);
}

/* `times` has room for a value an instance, or on a single instance for one a round. */
static solver_summary summarise_solver(const summary *s, size_t solver, instance_subset chosen,
                                       double *times)
{
    const experiment *e = s->experiment;
    solver_summary sum = {0};
    for (size_t metric = 0; metric < MOST_METRICS; metric++)
        sum.metrics[metric] = NAN;
    for (size_t i = 0; i < chosen.count; i++) {
        const trial *t = experiment_trial(e, chosen.instances[i], solver);
        ++*(trial_started(t) ? &sum.outcomes[t->outcome] : &sum.not_run);
        sum.unjudged += t->checker_failed && t->outcome == RUN_SOLVED;
        sum.gave_up += measured_gave_up(&s->measured, chosen.instances[i], solver);
        sum.success += measured_success(&s->measured, chosen.instances[i], solver);
        if (trial_finished(t))
            times[sum.finished++] = summary_seconds(s, chosen.instances[i], solver);
    }
    const size_t started = chosen.count - sum.not_run;
    sum.coverage = started > 0 ? (double)sum.finished / (double)started : NAN;
    sum.success = started > 0 ? sum.success / (double)started : NAN;
    sum.quality = quality_of(&s->measured, solver, chosen);
    sum.time = describe(times, sum.finished);
    sum.rounds = chosen.count == 1 ? describe_rounds(s, *chosen.instances, solver, times)
                                   : describe(times, 0);
    sum.par2 = par2(&sum, started, e->settings.limits.seconds);
    /* Equal shares of a batch's time say nothing of how times are spread, or of any one group. */
    if (e->solvers[solver].batch > 1)
        sum.time.sd = sum.time.min = sum.time.median = sum.time.p90 = sum.time.p99 = sum.time.max =
            NAN;
    if (e->solvers[solver].batch > 1 && subset_is_partial(e, chosen))
        sum.time.total = sum.time.mean = sum.par2 = NAN;
    return sum;
}

bool measure_pair(const summary *s, comparison *c, size_t solver, size_t baseline,
                  instance_subset chosen, hdx_error *error)
{
    const pairing_side top = {&s->measured, solver, chosen.instances};
    const pairing_side bottom = {&s->measured, baseline, chosen.instances};
    if (!comparison_measure(c, top, bottom, chosen.count, error))
        return false;
    /* A batch's time cannot be divided among families or lengths. */
    if (c->batch > 1 && subset_is_partial(s->experiment, chosen))
        c->time = (paired_ratios){c->time.pairs, NO_ESTIMATE, NAN};
    return true;
}

static bool dominates(const summary *s, const group_summary *g, size_t a, size_t b)
{
    const double cost = g->ranking.entries[a].score, other_cost = g->ranking.entries[b].score;
    const double quality = g->solvers[a].quality.score, other = g->solvers[b].quality.score;
    return cost <= other_cost && !(quality < other) && (cost < other_cost || quality > other) &&
           (!metric_is_time(s->scale.metric) || times_are_comparable(s->experiment, a, b));
}

static void find_pareto_front(const summary *s, group_summary *g)
{
    for (size_t i = 0; i < g->ranking.ranked; i++) {
        const size_t solver = g->ranking.order[i];
        g->solvers[solver].pareto = true;
        for (size_t j = 0; j < g->ranking.ranked; j++)
            if (dominates(s, g, g->ranking.order[j], solver))
                g->solvers[solver].pareto = false;
    }
}

bool summarise_group(const summary *s, const ranking_rules *rules, group_summary *group,
                     const char *name, instance_subset chosen, hdx_error *error)
{
    const size_t solvers = s->experiment->solver_count;
    double *times = calloc(chosen.count == 1 ? s->experiment->settings.rounds : chosen.count + 1,
                           sizeof *times);
    *group = (group_summary){.name = strdup(name),
                             .value = NAN,
                             .instances = chosen.count,
                             .solvers = calloc(solvers, sizeof *group->solvers),
                             .comparisons = calloc(solvers, sizeof *group->comparisons)};
    bool ok =
        (times && group->name && group->solvers && group->comparisons) || HDX_FAIL_MEMORY(error);
    for (size_t solver = 0; ok && solver < solvers; solver++)
        group->solvers[solver] = summarise_solver(s, solver, chosen, times);
    free(times);
    for (size_t solver = 0, pairs = 0; ok && solver < solvers; solver++)
        if (solver != s->baseline)
            ok = measure_pair(s, &group->comparisons[pairs++], solver, s->baseline, chosen, error);
    const size_t groups =
        chosen.count < s->experiment->instance_count ? HDX_MAX(s->tested_groups, 1) : 1;
    ok = ok && ranking_compute(&group->ranking, rules, chosen, groups, error);
    if (ok)
        find_pareto_front(s, group);
    return ok;
}
