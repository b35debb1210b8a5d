#include "bench/stats/quality.h"

#include "support/array.h"

/* A solver that hit a limit may still hold a solution. One that finished is held to its worst
 * round. */
static double cost_found(const trial *t)
{
    if (t->outcome >= RUN_CRASH)
        return NO_SOLUTION;
    return t->answer < NO_SOLUTION ? t->answer : t->upper;
}

double best_known(const experiment *e, size_t instance)
{
    double best = e->evidence[instance].upper;
    for (size_t solver = 0; solver < e->solver_count; solver++)
        best = HDX_MIN(best, cost_found(experiment_trial(e, instance, solver)));
    return best;
}

static double best_lower_bound(const experiment *e, size_t instance)
{
    double lower = fmax(e->evidence[instance].lower, e->problem->counts_moves ? 0 : NO_BOUND);
    for (size_t solver = 0; solver < e->solver_count; solver++) {
        const trial *t = experiment_trial(e, instance, solver);
        if (t->outcome < RUN_CRASH && !t->faults)
            lower = HDX_MAX(lower, t->lower);
    }
    return lower;
}

/* One less the primal gap. For positive costs that is the best over the solver's. */
static double score_of(const problem *p, double best, double cost)
{
    if (cost == NO_SOLUTION)
        return 0;
    if (p->goal == GOAL_EQUAL || !cost_exceeds(p, cost, best))
        return 1;
    return best * cost <= 0 ? 0 : cost > 0 ? best / cost : cost / best;
}

double trial_quality(const experiment *e, size_t instance, size_t solver)
{
    const trial *t = experiment_trial(e, instance, solver);
    const double best = best_known(e, instance);
    return best != NO_SOLUTION && trial_started(t) && !t->checker_failed
               ? score_of(e->problem, best, cost_found(t))
               : NAN;
}

static double mean_of(double total, size_t count)
{
    return count > 0 ? total / (double)count : NAN;
}

quality_summary quality_of(const measurements *m, size_t solver, instance_subset chosen)
{
    const experiment *e = m->experiment;
    quality_summary q = {0};
    size_t improved = 0;
    for (size_t i = 0; i < chosen.count; i++) {
        const size_t instance = chosen.instances[i];
        const double score = trial_quality(e, instance, solver);
        if (isnan(score))
            continue;
        q.instances++;
        q.score += score;
        const trial *t = experiment_trial(e, instance, solver);
        const double cost = cost_found(t), lower = best_lower_bound(e, instance);
        if (cost == NO_SOLUTION)
            continue;
        if (e->problem->goal != GOAL_EQUAL && lower <= cost && isfinite(lower) &&
            (lower != 0 || cost == 0)) {
            q.bounded++;
            q.gap += lower < cost ? (cost - lower) / fabs(lower) : 0;
        }
        if (!m->solvers[solver].improves)
            continue;
        const run_result made = measured_run(m, instance, solver, t->rounds - 1).result;
        if (made.improvement_count > 0) {
            improved++;
            q.improvements += made.improvement_count;
            q.first_seconds += (double)made.improvements[0].ns / 1e9;
            q.last_seconds += (double)made.improvements[made.improvement_count - 1].ns / 1e9;
        }
    }
    return (quality_summary){q.instances,
                             mean_of(q.score, q.instances),
                             q.bounded,
                             mean_of(q.gap, q.bounded),
                             mean_of(q.improvements, improved),
                             mean_of(q.first_seconds, improved),
                             mean_of(q.last_seconds, improved)};
}

/* Adds the trial's score at each time. Without improvements, a solution exists from the end of its
 * run. */
static void add_scores(const measurements *m, size_t instance, size_t solver, const double *seconds,
                       double *scores, size_t count)
{
    const trial *t = experiment_trial(m->experiment, instance, solver);
    const double last = cost_found(t), best = best_known(m->experiment, instance);
    if (last == NO_SOLUTION)
        return;
    const run_result made = measured_run(m, instance, solver, t->rounds - 1).result;
    const double end = trial_finished(t) ? measured_seconds(m, instance, solver)
                                         : metric_figure(made.metrics, m->clock);
    for (size_t k = 0; k < count; k++) {
        double cost = NO_SOLUTION;
        for (uint32_t i = 0; i < made.improvement_count; i++)
            if ((double)made.improvements[i].ns / 1e9 <= seconds[k])
                cost = fmax(made.improvements[i].moves, last);
        scores[k] += score_of(m->experiment->problem, best, end <= seconds[k] ? last : cost);
    }
}

void quality_by_time(const measurements *m, size_t solver, const double *seconds, double *scores,
                     size_t count)
{
    const experiment *e = m->experiment;
    size_t instances = 0;
    for (size_t k = 0; k < count; k++)
        scores[k] = 0;
    for (size_t instance = 0; batch_span(e, solver) == 1 && instance < e->instance_count;
         instance++) {
        if (isnan(trial_quality(e, instance, solver)))
            continue;
        instances++;
        add_scores(m, instance, solver, seconds, scores, count);
    }
    for (size_t k = 0; k < count; k++)
        scores[k] = mean_of(scores[k], instances);
}
