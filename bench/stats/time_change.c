#include "bench/stats/time_change.h"

#include <gsl/gsl_statistics_double.h>

#include "support/array.h"
#include "support/error.h"

#define CLOCK_TICK 1e-9
#define ROUNDING 1e-6 /* of the rounds' times, which is no change */

static double median_seconds(const pairing_side *side, size_t item)
{
    return pairing_figure(side, item, side->measured->clock);
}

/* The median stands in for a round that an interruption cut off. */
static double round_seconds(const pairing_side *side, size_t item, size_t round)
{
    const uint32_t made = pairing_trial(side, item)->rounds;
    if (round >= made || made == 1)
        return median_seconds(side, item);
    return round_figure(side->measured, side->instances[item], side->solver, (uint32_t)round,
                        side->measured->clock);
}

static bool both_timed(const pairing_side *now, const pairing_side *before, size_t item)
{
    return !isnan(median_seconds(now, item) + median_seconds(before, item));
}

static void find_most_growth(time_change *change, const pairing_side *now,
                             const pairing_side *before, size_t count)
{
    double total = 0, most = 0;
    for (size_t i = 0; i < count; i++) {
        const double growth = median_seconds(now, i) - median_seconds(before, i);
        total += isnan(growth) ? 0 : growth;
        if (growth > most) {
            most = growth;
            change->instance = now->instances[i];
            change->old_seconds = median_seconds(before, i);
            change->new_seconds = median_seconds(now, i);
        }
    }
    change->share = total > 0 ? most / total : NAN;
}

bool time_change_measure(time_change *change, const pairing_side *now, const pairing_side *before,
                         size_t count, hdx_error *error)
{
    *change = (time_change){NAN, NAN, NAN, NAN, 0, NAN, NAN, NAN};
    size_t pairs = 0, new_rounds = 0, old_rounds = 0;
    for (size_t i = 0; i < count; i++)
        if (both_timed(now, before, i)) {
            pairs++;
            new_rounds = HDX_MAX(new_rounds, pairing_trial(now, i)->rounds);
            old_rounds = HDX_MAX(old_rounds, pairing_trial(before, i)->rounds);
        }
    if (pairs == 0)
        return true;
    double *new_totals = calloc(2 * new_rounds + old_rounds + 1, sizeof *new_totals);
    if (!new_totals)
        return HDX_FAIL_MEMORY(error);
    double *logs = new_totals + new_rounds, *old_totals = logs + new_rounds;
    for (size_t i = 0; i < count; i++) {
        if (!both_timed(now, before, i))
            continue;
        for (size_t round = 0; round < new_rounds; round++) {
            const double seconds = round_seconds(now, i, round);
            new_totals[round] += seconds;
            logs[round] +=
                log(fmax(seconds, CLOCK_TICK) / fmax(median_seconds(before, i), CLOCK_TICK));
        }
        for (size_t round = 0; round < old_rounds; round++)
            old_totals[round] += round_seconds(before, i, round);
    }
    const double old_total = fmax(gsl_stats_median(old_totals, 1, old_rounds), CLOCK_TICK);
    change->total_low = gsl_stats_min(new_totals, 1, new_rounds) / old_total;
    change->total_high = gsl_stats_max(new_totals, 1, new_rounds) / old_total;
    change->typical_low = exp(lower_quartile(logs, new_rounds) / (double)pairs);
    change->typical_high =
        exp(gsl_stats_select(logs, 1, new_rounds, new_rounds - 1 - new_rounds / 4) / (double)pairs);
    find_most_growth(change, now, before, count);
    free(new_totals);
    return true;
}

/* A few hard instances make the total, so it could hide a change on all the others. */
static bool typical_grew(double ratio, double steady, double threshold)
{
    return ratio >= 1 + threshold && steady >= 1 + threshold / 2;
}

verdict time_change_verdict(const time_change *change, const comparison *c, double threshold)
{
    const bool significant = c->p_adjusted < SIGNIFICANCE;
    if (change->total_low > 1 + threshold + ROUNDING ||
        (significant && c->losses > c->wins &&
         typical_grew(c->time.typical.value, change->typical_low, threshold)))
        return VERDICT_SLOWER;
    /* The times leave out the very instances on which it did worst. */
    if (c->solver_faults + c->only_baseline > 0 || !(c->time.total < 1))
        return VERDICT_INCONCLUSIVE;
    return change->total_high * (1 + threshold + ROUNDING) < 1 ||
                   (significant && c->wins > c->losses &&
                    typical_grew(1 / c->time.typical.value, 1 / change->typical_high, threshold))
               ? VERDICT_FASTER
               : VERDICT_INCONCLUSIVE;
}
