#include "bench/stats/separation.h"

#include "bench/stats/paired.h"
#include "support/array.h"
#include "support/error.h"

cost_scale cost_scale_of(const measurements *m, hdx_metric metric)
{
    const experiment *e = m->experiment;
    if (metric == m->clock && e->settings.limits.seconds > 0)
        return (cost_scale){metric, 2 * e->settings.limits.seconds};
    double most = amount_figure(1, metric);
    for (size_t instance = 0; instance < e->instance_count; instance++)
        for (size_t solver = 0; solver < e->solver_count; solver++)
            most = fmax(most, measured_figure(m, instance, solver, metric));
    return (cost_scale){metric, 2 * most};
}

/* A round that an interruption cut to less than half says too little. */
static size_t count_rounds(const experiment *e, size_t solver, instance_subset chosen)
{
    size_t finished = 0, rounds = 0;
    for (size_t i = 0; i < chosen.count; i++) {
        const trial *t = experiment_trial(e, chosen.instances[i], solver);
        finished += trial_finished(t);
        rounds += trial_finished(t) ? t->rounds : 0;
    }
    return finished > 0 ? (rounds + finished / 2) / finished : e->settings.rounds;
}

/* A run counts for at most twice its trial's median, or one preemption would make the total. */
static void add_rounds(cost_column *column, const measurements *m, size_t instance, size_t solver,
                       hdx_metric metric, double median)
{
    const uint32_t made = experiment_trial(m->experiment, instance, solver)->rounds;
    for (uint32_t round = 0; round < column->rounds; round++)
        column->round_totals[round] +=
            made > 1 && round < made
                ? fmin(round_figure(m, instance, solver, round, metric), 2 * median)
                : median;
}

bool cost_column_fill(cost_column *column, const measurements *m, size_t solver,
                      instance_subset chosen, hdx_metric metric, hdx_error *error)
{
    const bool timed = metric_is_time(metric);
    *column = (cost_column){.rounds = timed ? count_rounds(m->experiment, solver, chosen) : 0,
                            .span = timed ? batch_span(m->experiment, solver) : 1};
    column->costs = calloc(chosen.count + 1, sizeof *column->costs);
    column->round_totals = calloc(column->rounds + 1, sizeof *column->round_totals);
    if (!column->costs || !column->round_totals)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < chosen.count; i++) {
        const double cost = measured_figure(m, chosen.instances[i], solver, metric);
        column->costs[i] = cost;
        if (isnan(cost)) {
            column->failures++;
        } else {
            column->total += cost;
            add_rounds(column, m, chosen.instances[i], solver, metric, cost);
        }
    }
    return true;
}

void cost_column_free(cost_column *column)
{
    free(column->costs);
    free(column->round_totals);
    *column = (cost_column){0};
}

typedef struct {
    const cost_column *cheaper, *dearer;
    double penalty;
} contest;

/* Penalties that both pay would hide any difference on the other instances. */
static double net_penalty(const cost_column *ours, const cost_column *theirs, double penalty)
{
    return penalty * (double)(ours->failures - HDX_MIN(ours->failures, theirs->failures));
}

static double lead_of(contest c, double cheaper_total, double dearer_total)
{
    const double low = cheaper_total + net_penalty(c.cheaper, c.dearer, c.penalty);
    const double high = dearer_total + net_penalty(c.dearer, c.cheaper, c.penalty);
    return low == high ? 1 : low > 0 ? high / low : INFINITY;
}

/* A worker's luck with its memory and its processor moves all of its instances together, which no
 * test on instances can see. Each round has fresh workers, so a real difference recurs in them. */
static double steady_lead(contest c, size_t rounds, double *leads)
{
    for (size_t round = 0; round < rounds; round++)
        leads[round] = lead_of(c, c.cheaper->round_totals[round], c.dearer->round_totals[round]);
    return lower_quartile(leads, rounds);
}

/* The cheaper is handicapped by the least effect, so that a shift of a few percent is part of the
 * null hypothesis however many instances show it. The sign-flip test weighs instances as the total
 * does; the sign test serves where one noisy instance is most of both totals. */
static void test_instances(separation *found, contest c, instance_subset chosen,
                           double least_effect, double *gains)
{
    const size_t span = HDX_MAX(c.cheaper->span, c.dearer->span);
    size_t units = 0, wins = 0, losses = 0;
    double low = 0, high = 0;
    for (size_t i = 0; i < chosen.count; i++) {
        const double ours = c.cheaper->costs[i], theirs = c.dearer->costs[i];
        if (!isnan(ours) || !isnan(theirs)) {
            low += isnan(ours) ? c.penalty : ours;
            high += isnan(theirs) ? c.penalty : theirs;
        }
        if (span > 1 && i + 1 < chosen.count &&
            chosen.instances[i + 1] / span == chosen.instances[i] / span)
            continue;
        const double gain = gains[units++] = high - (1 + least_effect) * low;
        wins += gain > 0;
        losses += gain <= 0 && low != high;
        low = high = 0;
    }
    found->mostly = wins > losses;
    if (wins + losses > 0)
        found->p = fmin(sign_flip_test(gains, units), found->mostly ? sign_test(wins, losses) : 1);
}

bool separate(separation *found, const cost_column *first, const cost_column *second,
              instance_subset chosen, double penalty, double least_effect, hdx_error *error)
{
    const size_t rounds = HDX_MIN(first->rounds, second->rounds);
    double *scratch = calloc(HDX_MAX(chosen.count, rounds) + 1, sizeof *scratch);
    if (!scratch)
        return HDX_FAIL_MEMORY(error);
    const double ratio = lead_of((contest){second, first, penalty}, second->total, first->total);
    const contest c = {ratio < 1 ? first : second, ratio < 1 ? second : first, penalty};
    *found = (separation){ratio, NAN, NAN, rounds, false};
    test_instances(found, c, chosen, least_effect, scratch);
    found->steady_lead = rounds > 0 ? steady_lead(c, rounds, scratch) : separation_lead(found);
    free(scratch);
    return true;
}
