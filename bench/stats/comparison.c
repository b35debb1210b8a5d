#include "bench/stats/comparison.h"

#include "support/array.h"
#include "support/error.h"

/* So that every ratio has a logarithm. */
#define LEAST_SECONDS 1e-9

typedef struct {
    double *top, *bottom;
    size_t count;
} pair_list;

/* What has been seen of one instance or batch. The lead is the solver's over the baseline. */
typedef struct {
    size_t instances, both_finished;
    double solver_seconds, baseline_seconds;
    int64_t finished_lead;
} unit;

static void add_pair(pair_list *pairs, double top, double bottom)
{
    pairs->top[pairs->count] = top;
    pairs->bottom[pairs->count++] = bottom;
}

static void add_outcomes(comparison *c, unit *u, const experiment *e, const trial *solver,
                         const trial *baseline)
{
    const bool finished = trial_finished(solver), baseline_finished = trial_finished(baseline);
    u->instances++;
    u->finished_lead += finished - baseline_finished;
    c->limited += finished != baseline_finished &&
                  !outcome_is_fault(e, (finished ? baseline : solver)->outcome);
    c->only_solver += finished && !baseline_finished;
    c->only_baseline += baseline_finished && !finished;
}

static void close_unit(comparison *c, unit *u, pair_list *times)
{
    const double lead =
        u->finished_lead != 0 ? (double)u->finished_lead : u->baseline_seconds - u->solver_seconds;
    c->instances += u->instances;
    c->both_finished += u->both_finished;
    c->wins += lead > 0;
    c->losses += lead < 0;
    c->ties += lead == 0 && u->instances > 0;
    if (u->both_finished > 0)
        add_pair(times, u->solver_seconds, u->baseline_seconds);
    *u = (unit){0};
}

static void pair_up(comparison *c, const pairing_side *solver, const pairing_side *baseline,
                    size_t count, pair_list *times, pair_list *nodes)
{
    unit u = {0};
    for (size_t i = 0; i < count; i++) {
        const trial *ours = pairing_trial(solver, i), *theirs = pairing_trial(baseline, i);
        c->solver_faults += outcome_is_fault(solver->measured->experiment, ours->outcome);
        c->baseline_faults += outcome_is_fault(baseline->measured->experiment, theirs->outcome);
        if (trial_started(ours) && trial_started(theirs))
            add_outcomes(c, &u, solver->measured->experiment, ours, theirs);
        if (trial_finished(ours) && trial_finished(theirs)) {
            u.both_finished++;
            u.solver_seconds += pairing_figure(solver, i, solver->measured->clock);
            u.baseline_seconds += pairing_figure(baseline, i, baseline->measured->clock);
        }
        const double top = pairing_figure(solver, i, HDX_METRIC_EXPANDED);
        const double bottom = pairing_figure(baseline, i, HDX_METRIC_EXPANDED);
        if (!isnan(top + bottom))
            add_pair(nodes, top, bottom);
        if (i + 1 == count ||
            solver->instances[i + 1] / c->batch != solver->instances[i] / c->batch)
            close_unit(c, &u, times);
    }
}

bool comparison_measure(comparison *c, pairing_side solver, pairing_side baseline, size_t count,
                        hdx_error *error)
{
    double *values = calloc(4 * count + 1, sizeof *values);
    if (!values)
        return HDX_FAIL_MEMORY(error);
    pair_list times = {values, values + count, 0};
    pair_list nodes = {values + 2 * count, values + 3 * count, 0};
    *c = (comparison){.solver = solver.solver,
                      .baseline = baseline.solver,
                      .batch = HDX_MAX(batch_span(solver.measured->experiment, solver.solver),
                                       batch_span(baseline.measured->experiment, baseline.solver)),
                      .par2 = NO_SEPARATION,
                      .par2_p_adjusted = NAN,
                      .p = NAN,
                      .p_adjusted = NAN,
                      .reason = REASON_NO_DATA};
    pair_up(c, &solver, &baseline, count, &times, &nodes);
    c->time = paired_ratios_of(times.top, times.bottom, times.count, LEAST_SECONDS);
    c->nodes = paired_counts_of(nodes.top, nodes.bottom, nodes.count);
    free(values);
    return true;
}

bool comparison_separate(comparison *c, const measurements *m, instance_subset chosen,
                         hdx_error *error)
{
    const experiment *e = m->experiment;
    if (c->instances == 0 || (c->batch > 1 && subset_is_partial(e, chosen)))
        return true;
    size_t *instances = calloc(chosen.count, sizeof *instances);
    if (!instances)
        return HDX_FAIL_MEMORY(error);
    instance_subset common = {instances, 0};
    for (size_t i = 0; i < chosen.count; i++)
        if (trial_started(experiment_trial(e, chosen.instances[i], c->solver)) &&
            trial_started(experiment_trial(e, chosen.instances[i], c->baseline)))
            instances[common.count++] = chosen.instances[i];
    cost_column ours = {0}, theirs = {0};
    const bool ok = cost_column_fill(&ours, m, c->solver, common, m->clock, error) &&
                    cost_column_fill(&theirs, m, c->baseline, common, m->clock, error) &&
                    separate(&c->par2, &ours, &theirs, common, cost_scale_of(m, m->clock).penalty,
                             e->settings.least_effect, error);
    cost_column_free(&ours);
    cost_column_free(&theirs);
    free(instances);
    return ok;
}

bool comparisons_test(comparison *family, size_t count, hdx_error *error)
{
    double *p = calloc(2 * count + 1, sizeof *p);
    if (!p)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        p[i] = family[i].p = sign_test(family[i].wins, family[i].losses);
        p[count + i] = family[i].par2.p;
    }
    const bool ok = holm_adjust(p, count, error) && holm_adjust(p + count, count, error);
    for (size_t i = 0; i < count; i++) {
        family[i].p_adjusted = p[i];
        family[i].par2_p_adjusted = p[count + i];
    }
    free(p);
    return ok;
}
