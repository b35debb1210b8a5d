#include "bench/stats/regression.h"

#include <gsl/gsl_cdf.h>

#include "bench/records/digests.h"
#include "bench/validate/conduct.h"
#include "bench/validate/trials.h"
#include "support/error.h"

static bool match_problems(const regression *g, hdx_error *error)
{
    hdx_error why;
    return problem_same(g->older->problem, g->newer->problem, &why) ||
           HDX_FAIL(error, "the results cannot be compared: in the old ones %.300s", why.message);
}

static bool match_solvers(regression *g, hdx_error *error)
{
    size_t matched = 0;
    for (size_t i = 0; i < g->newer->solver_count; i++) {
        hdx_error absent;
        if (hdx_names_find(experiment_solver_names(g->older), g->newer->solvers[i].name,
                           &g->old_solver[i], &absent))
            matched++;
        else
            g->old_solver[i] = REGRESSION_UNMATCHED;
    }
    if (matched > 0)
        return true;
    HDX_FAIL(error, "the results have no solver in common");
    hdx_names older = experiment_solver_names(g->older), newer = experiment_solver_names(g->newer);
    older.kinds = "old solvers";
    newer.kinds = "new solvers";
    hdx_names_list(older, error);
    hdx_names_list(newer, error);
    hdx_error_append(error, ". Solvers are matched by name, which --solver LABEL=SPEC sets");
    return false;
}

/* The usual case, which needs no sorting. */
static bool match_in_order(regression *g)
{
    const size_t count = g->newer->instance_count;
    bool same = count > 0 && count == g->older->instance_count;
    for (size_t i = 0; same && i < count; i++) {
        same = digest_order(experiment_digest(g->older, i), experiment_digest(g->newer, i)) == 0;
        g->old_instance[i] = i;
    }
    g->matched_instances = same ? count : 0;
    return same;
}

/* Copies of an instance are matched in order. */
static bool match_instances(regression *g, hdx_error *error)
{
    if (match_in_order(g))
        return true;
    digest_entry *older = sorted_digests(g->older, error);
    digest_entry *newer = sorted_digests(g->newer, error);
    const bool ok = older && newer;
    for (size_t i = 0, j = 0; ok && i < g->newer->instance_count; i++) {
        const size_t end = g->older->instance_count;
        while (j < end && digest_order(older[j].digest, newer[i].digest) < 0)
            j++;
        const bool found = j < end && digest_order(older[j].digest, newer[i].digest) == 0;
        g->old_instance[newer[i].instance] = found ? older[j++].instance : REGRESSION_UNMATCHED;
        g->matched_instances += found;
    }
    free(older);
    free(newer);
    return ok &&
           (g->matched_instances > 0 ||
            HDX_FAIL(
                error,
                "the results have no %s in common; were they made from the same files or suite%s?",
                g->newer->problem->type->noun,
                g->newer->problem->type->uses_files ? "" : ", with the same seed and rule"));
}

change_kind regression_change(const regression *g, size_t instance, size_t solver)
{
    const trial never_run = NO_TRIAL;
    const bool matched = g->old_instance[instance] != REGRESSION_UNMATCHED &&
                         g->old_solver[solver] != REGRESSION_UNMATCHED;
    const trial *now = experiment_trial(g->newer, instance, solver);
    const trial *before =
        matched ? experiment_trial(g->older, g->old_instance[instance], g->old_solver[solver])
                : &never_run;
    /* An inexact solver may answer otherwise, and is held to its promise by the validator. */
    const bool exact = matched && g->newer->solvers[solver].promise == HDX_PROMISE_EXACT &&
                       g->older->solvers[g->old_solver[solver]].promise == HDX_PROMISE_EXACT;
    const claim earlier =
        claim_of_run("", HDX_PROMISE_EXACT, false,
                     &(run_result){.answer = before->answer, .upper = before->upper});
    if (exact && claim_contradicts(g->newer->problem, &earlier,
                                   &(run_result){.answer = now->answer, .upper = now->upper}))
        return CHANGE_ANSWER;
    if (outcome_is_fault(g->newer, now->outcome) || now->faults != 0)
        return CHANGE_FAULT;
    /* One instance of a randomised solver is lost or gained by luck; weigh_samples() takes all. */
    if (trial_started(now) && (before->randomised || now->randomised))
        return CHANGE_NONE;
    if (!trial_started(before) || trial_finished(before) == trial_finished(now))
        return CHANGE_NONE;
    return trial_finished(before) ? CHANGE_LOST : CHANGE_GAINED;
}

static void weigh_nodes(solver_change *change, const pairing_side *now, const pairing_side *before,
                        size_t count, double threshold)
{
    for (size_t i = 0; i < count; i++) {
        const double old_nodes = pairing_figure(before, i, HDX_METRIC_EXPANDED);
        const double new_nodes = pairing_figure(now, i, HDX_METRIC_EXPANDED);
        if (!isnan(old_nodes + new_nodes)) {
            change->old_nodes += old_nodes;
            change->new_nodes += new_nodes;
        }
    }
    /* A few hard instances make the total, so it could hide growth on all the others. The rounding
     * in a geometric mean is no growth. */
    const double rounding = 1e-9;
    change->more_nodes = change->new_nodes > change->old_nodes * (1 + threshold) ||
                         change->ratios.nodes.typical.value > 1 + threshold + rounding;
}

static void weigh_answers(solver_change *change, const pairing_side *now,
                          const pairing_side *before, size_t count)
{
    const experiment *e = now->measured->experiment;
    if (e->problem->goal == GOAL_EQUAL || e->solvers[now->solver].promise == HDX_PROMISE_EXACT)
        return;
    for (size_t i = 0; i < count; i++) {
        const double ours = pairing_trial(now, i)->answer,
                     earlier = pairing_trial(before, i)->answer;
        change->worse_answers += cost_exceeds(e->problem, ours, earlier);
        change->better_answers += cost_exceeds(e->problem, earlier, ours);
    }
}

/* Adds a trial's runs to the counts, and gives the mean nodes of those that finished. */
static double count_samples(const pairing_side *side, size_t item, double *runs, double *finished)
{
    const double rounds = pairing_trial(side, item)->rounds;
    double metrics[MOST_METRICS];
    *runs += rounds;
    *finished +=
        round(rounds * measured_success(side->measured, side->instances[item], side->solver));
    measured_metrics(side->measured, side->instances[item], side->solver, metrics);
    return metrics[HDX_METRIC_EXPANDED];
}

/* A randomised solver's counts vary with its seeds, and with any change to how it draws. So growth
 * needs a sign test over the instances, and a lower success rate Fisher's exact test. */
static void weigh_samples(solver_change *change, const pairing_side *now,
                          const pairing_side *before, size_t count, double threshold)
{
    double old_runs = 0, new_runs = 0, old_finished = 0, new_finished = 0;
    size_t grew = 0, others = 0;
    for (size_t i = 0; i < count; i++) {
        if (!trial_started(pairing_trial(before, i)) || !trial_started(pairing_trial(now, i)))
            continue;
        const double old_nodes = count_samples(before, i, &old_runs, &old_finished);
        const double new_nodes = count_samples(now, i, &new_runs, &new_finished);
        grew += new_nodes > old_nodes * (1 + threshold);
        others += new_nodes < old_nodes * (1 + threshold);
    }
    change->more_nodes =
        change->more_nodes && grew > others && sign_test(grew, others) < SEPARATION_LEVEL;
    change->old_success = old_finished / old_runs;
    change->new_success = new_finished / new_runs;
    change->less_success =
        change->new_success < change->old_success &&
        gsl_cdf_hypergeometric_P((unsigned)new_finished, (unsigned)new_runs, (unsigned)old_runs,
                                 (unsigned)(old_finished + new_finished)) < SEPARATION_LEVEL;
}

static bool compare_solver(regression *g, size_t solver, pairing_side now, pairing_side before,
                           hdx_error *error)
{
    solver_change change = {0};
    for (size_t instance = 0; instance < g->newer->instance_count; instance++)
        change.changes[regression_change(g, instance, solver)]++;
    for (change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        g->changes[kind] += change.changes[kind];
    if (g->old_solver[solver] == REGRESSION_UNMATCHED)
        return true;
    now.solver = solver;
    before.solver = g->old_solver[solver];
    if (!comparison_measure(&change.ratios, now, before, g->matched_instances, error) ||
        !time_change_measure(&change.time, &now, &before, g->matched_instances, error))
        return false;
    weigh_nodes(&change, &now, &before, g->matched_instances, g->thresholds.nodes);
    weigh_answers(&change, &now, &before, g->matched_instances);
    if (g->newer->solvers[solver].randomised || g->older->solvers[before.solver].randomised)
        weigh_samples(&change, &now, &before, g->matched_instances, g->thresholds.nodes);
    g->solvers[g->solver_count++] = change;
    return true;
}

static bool compare_solvers(regression *g, hdx_error *error)
{
    size_t *new_instances = calloc(2 * g->matched_instances, sizeof *new_instances);
    if (!new_instances)
        return HDX_FAIL_MEMORY(error);
    size_t *old_instances = new_instances + g->matched_instances;
    for (size_t instance = 0, i = 0; instance < g->newer->instance_count; instance++)
        if (g->old_instance[instance] != REGRESSION_UNMATCHED) {
            new_instances[i] = instance;
            old_instances[i++] = g->old_instance[instance];
        }
    measurements now = {0}, before = {0};
    bool ok = measure_trials(&now, g->newer, error) && measure_trials(&before, g->older, error);
    for (size_t solver = 0; ok && solver < g->newer->solver_count; solver++)
        ok = compare_solver(g, solver, (pairing_side){&now, 0, new_instances},
                            (pairing_side){&before, 0, old_instances}, error);
    measurements_free(&now);
    measurements_free(&before);
    free(new_instances);
    return ok;
}

/* A time inside a worker, one with a process's start-up and a share of a batch all differ. */
static bool timed_alike(const regression *g, const comparison *c)
{
    return g->older->solvers[c->baseline].batch == g->newer->solvers[c->solver].batch &&
           g->older->settings.by_cpu_time == g->newer->settings.by_cpu_time;
}

static bool judge(regression *g, hdx_error *error)
{
    comparison family[EXPERIMENT_MAX_SOLVERS];
    size_t compared = g->changes[CHANGE_GAINED];
    const char *unlike = NULL;
    for (size_t i = 0; i < g->solver_count; i++)
        family[i] = g->solvers[i].ratios;
    if (!comparisons_test(family, g->solver_count, error))
        return false;
    g->faulty = g->changes[CHANGE_ANSWER] + g->changes[CHANGE_FAULT] > 0;
    g->regressed = g->changes[CHANGE_LOST] > 0;
    const bool may_fail = experiment_checker_failed(g->newer);
    for (size_t i = 0; may_fail && i < g->newer->instance_count; i++)
        g->unjudged += standing_of_answers(g->newer, i) == ANSWERS_CHECKER_FAILED;
    for (size_t i = 0; i < g->solver_count; i++) {
        solver_change *change = &g->solvers[i];
        change->ratios = family[i];
        change->ratios.verdict =
            time_change_verdict(&change->time, &change->ratios, g->thresholds.time);
        change->timed_alike = timed_alike(g, &change->ratios);
        if (!change->timed_alike)
            unlike = g->newer->solvers[change->ratios.solver].name;
        change->slower = g->thresholds.time_gates && change->timed_alike &&
                         change->ratios.verdict == VERDICT_SLOWER;
        g->regressed = g->regressed || change->more_nodes || change->less_success || change->slower;
        compared += change->ratios.both_finished;
    }
    if (g->faulty || g->regressed)
        return true;
    /* A gate that could not compare what it was asked to must not pass. */
    if (unlike && g->thresholds.time_gates)
        return HDX_FAIL(error, "time cannot gate, since %s was started or timed in another way",
                        unlike);
    return compared > 0 || HDX_FAIL(error, "the results have no finished run in common");
}

/* What the old results proved of an instance counts against the new answers too. */
static bool share_evidence(const regression *g, experiment *newer, hdx_error *error)
{
    for (size_t i = 0; i < newer->instance_count; i++)
        if (g->old_instance[i] != REGRESSION_UNMATCHED &&
            !evidence_merge(&newer->evidence[i], &g->older->evidence[g->old_instance[i]], error))
            return false;
    return validate_experiment(newer, error);
}

bool regression_compute(regression *g, const experiment *older, experiment *newer,
                        regression_thresholds thresholds, hdx_error *error)
{
    *g = (regression){.older = older,
                      .newer = newer,
                      .thresholds = thresholds,
                      .old_solver = calloc(newer->solver_count, sizeof *g->old_solver),
                      .old_instance = calloc(newer->instance_count + 1, sizeof *g->old_instance),
                      .solvers = calloc(newer->solver_count, sizeof *g->solvers)};
    const bool ok = ((g->old_solver && g->old_instance && g->solvers) || HDX_FAIL_MEMORY(error)) &&
                    match_problems(g, error) && match_solvers(g, error) &&
                    match_instances(g, error) && share_evidence(g, newer, error) &&
                    compare_solvers(g, error) && judge(g, error);
    if (!ok)
        regression_free(g);
    return ok;
}

void regression_free(regression *g)
{
    free(g->old_solver);
    free(g->old_instance);
    free(g->solvers);
    *g = (regression){0};
}
