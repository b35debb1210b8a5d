#include "bench/stats/comparison.h"

#include "support/array.h"
#include "support/error.h"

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
                      .par2 = NO_SEPARATION(DOUBT_NO_DATA),
                      .p = NAN,
                      .p_adjusted = NAN};
    pair_up(c, &solver, &baseline, count, &times, &nodes);
    const double least = fmin(solver.measured->least_seconds, baseline.measured->least_seconds);
    c->time = paired_ratios_of(times.top, times.bottom, times.count, least);
    /* Two benchmarks are compared on their own instances, so no other kind can be missing. */
    if (solver.measured != baseline.measured)
        c->time.typical = repeated_ratio(times.top, times.bottom, times.count, least);
    c->nodes = paired_counts_of(nodes.top, nodes.bottom, nodes.count);
    free(values);
    return true;
}

bool comparisons_test(comparison *family, size_t count, hdx_error *error)
{
    double *p = calloc(count + 1, sizeof *p);
    if (!p)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        p[i] = family[i].p = sign_test(family[i].wins, family[i].losses);
    const bool ok = holm_adjust(p, count, error);
    for (size_t i = 0; i < count; i++)
        family[i].p_adjusted = p[i];
    free(p);
    return ok;
}

/* A solver without a rank can still be shown to be slower, unless its faults are all that differs.
 */
static bool separate_unranked(comparison *c, const ranking_rules *rules, instance_subset chosen,
                              hdx_error *error)
{
    const size_t solvers = rules->measured->experiment->solver_count;
    if (!separate_solvers(&c->par2, rules, c->solver, c->baseline, chosen,
                          solvers * (solvers - 1) / 2, error))
        return false;
    if ((rules->status[c->solver] == UNRANKED_FAULT ||
         rules->status[c->baseline] == UNRANKED_FAULT) &&
        (c->par2.doubt != DOUBT_NONE || c->both_finished + c->limited == 0))
        c->par2.doubt = DOUBT_FAULT;
    return true;
}

/* Where runs are the units, they also say how far the ratio on a single instance can be trusted. */
static bool find_interval_of_rounds(comparison *c, const ranking_rules *rules, hdx_error *error)
{
    const measurements *m = rules->measured;
    const uint32_t rounds = rules->scale.rounds;
    double *top = calloc(2 * (size_t)rounds, sizeof *top);
    if (!top)
        return HDX_FAIL_MEMORY(error);
    double *bottom = top + rounds;
    for (uint32_t round = 0; round < rounds; round++) {
        top[round] = round_figure(m, 0, c->solver, round, m->clock);
        bottom[round] = round_figure(m, 0, c->baseline, round, m->clock);
    }
    c->time.typical = repeated_ratio(top, bottom, rounds, m->least_seconds);
    free(top);
    return true;
}

bool comparison_judge(comparison *c, const ranking_rules *rules, const ranking *r,
                      instance_subset chosen, hdx_error *error)
{
    if (r->entries[c->solver].status == RANKED && r->entries[c->baseline].status == RANKED)
        c->par2 = ranking_pair(r, c->solver, c->baseline);
    else if (!separate_unranked(c, rules, chosen, error))
        return false;
    c->verdict = c->par2.doubt != DOUBT_NONE ? VERDICT_INCONCLUSIVE
                 : c->par2.first_ahead       ? VERDICT_FASTER
                                             : VERDICT_SLOWER;
    return chosen.count > 1 || c->both_finished == 0 || rules->scale.rounds < FEWEST_UNITS ||
           find_interval_of_rounds(c, rules, error);
}

const char *verdict_name(verdict v)
{
    static const char *const names[] = {
        [VERDICT_INCONCLUSIVE] = "inconclusive",
        [VERDICT_FASTER] = "faster",
        [VERDICT_SLOWER] = "slower",
    };
    return names[v];
}
