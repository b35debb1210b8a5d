#include "bench/stats/quality.h"

#include "support/array.h"

/* A run that hit a limit may still hold a solution. */
double cost_of_run(const run_result *run)
{
    return run->answer < NO_SOLUTION ? run->answer : run->upper;
}

/* In its best round. */
static double cost_found(const trial *t)
{
    if (t->outcome >= RUN_CRASH)
        return NO_SOLUTION;
    return t->best_answer < t->upper ? t->best_answer : t->upper;
}

/* Whether every round found that, so that the runs need not be read. */
static bool rounds_agree(const trial *t)
{
    return t->rounds <= 1 || t->outcome >= RUN_CRASH ||
           (!t->limited && t->answer == t->best_answer);
}

/* Visits the cost of each round, or of one that stands for all. */
typedef struct {
    const experiment *experiment;
    const trial *trial;
    uint32_t visited, link;
} round_walk;

static bool next_cost(round_walk *walk, double *cost)
{
    const trial *t = walk->trial;
    if (walk->visited == (rounds_agree(t) ? 1 : t->rounds))
        return false;
    *cost = cost_found(t);
    if (!rounds_agree(t)) {
        const run_record run = experiment_run(walk->experiment, walk->link - 1);
        *cost = cost_of_run(&run.result);
        walk->link = run.previous;
    }
    walk->visited++;
    return true;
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

double solution_quality(const problem *p, double best, double cost)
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
    if (best == NO_SOLUTION || !trial_started(t) || t->checker_failed)
        return NAN;
    round_walk walk = {e, t, .link = experiment_last_run(e, instance, solver)};
    double total = 0;
    for (double cost; next_cost(&walk, &cost);)
        total += solution_quality(e->problem, best, cost);
    return total / walk.visited;
}

static double mean_of(double total, size_t count)
{
    return count > 0 ? total / (double)count : NAN;
}

/* Over the rounds that found a solution; NAN where the bound says nothing. */
static double mean_gap(const experiment *e, size_t instance, size_t solver, double lower)
{
    round_walk walk = {e, experiment_trial(e, instance, solver),
                       .link = experiment_last_run(e, instance, solver)};
    double total = 0;
    size_t found = 0;
    for (double cost; next_cost(&walk, &cost);) {
        if (cost == NO_SOLUTION)
            continue;
        if (!isfinite(lower) || lower > cost || (lower == 0 && cost != 0))
            return NAN;
        total += lower < cost ? (cost - lower) / fabs(lower) : 0;
        found++;
    }
    return mean_of(total, found);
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
        if (cost_found(t) == NO_SOLUTION)
            continue;
        const double gap = mean_gap(e, instance, solver, best_lower_bound(e, instance));
        if (e->problem->goal != GOAL_EQUAL && !isnan(gap)) {
            q.bounded++;
            q.gap += gap;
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

/* Without improvements, a solution exists from the end of its run. */
static double cost_by(const measurements *m, const run_result *made, double seconds)
{
    const double last = cost_of_run(made);
    double cost = NO_SOLUTION;
    for (uint32_t i = 0; i < made->improvement_count; i++)
        if ((double)made->improvements[i].ns / 1e9 <= seconds)
            cost = fmax(made->improvements[i].moves, last);
    return metric_figure(made->metrics, m->clock) <= seconds ? last : cost;
}

/* Adds the mean of the trial's rounds at each time. */
static void add_scores(const measurements *m, size_t instance, size_t solver, const double *seconds,
                       double *scores, size_t count)
{
    const experiment *e = m->experiment;
    const trial *t = experiment_trial(e, instance, solver);
    const double best = best_known(e, instance);
    for (uint32_t link = cost_found(t) == NO_SOLUTION ? 0
                                                      : experiment_last_run(e, instance, solver);
         link != 0;) {
        const run_record run = experiment_run(e, link - 1);
        for (size_t k = 0; k < count; k++)
            scores[k] +=
                solution_quality(e->problem, best, cost_by(m, &run.result, seconds[k])) / t->rounds;
        link = run.previous;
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
