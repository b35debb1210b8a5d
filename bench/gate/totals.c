#include "bench/gate/totals.h"

/* For equal builds the random order gives each difference either sign, so a sum of differences is
 * rarely more than this many times the root of their squares, whatever their sizes (Hoeffding). It
 * takes 13 stalls, all on one side, to get that far. */
#define DEVIATIONS 3.5
/* The share by which the two runs of a single pair may differ for no reason. */
#define NOISE_OF_A_PAIR 0.1

void totals_add_pair(plain_totals *totals, const pair_times *times)
{
    totals->pairs++;
    for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++)
        for (side_id a = 0; a < SIDE_COUNT; a++) {
            totals->sums.of[a][clock] += times->of[a][clock];
            for (side_id b = 0; b < SIDE_COUNT; b++)
                totals->products[a][b][clock] += times->of[a][clock] * times->of[b][clock];
        }
}

void totals_add_mean(plain_totals *totals, const plain_totals *part, size_t repeats)
{
    if (part->pairs == 0)
        return;
    const double weight = 1 / ((double)part->pairs * (double)repeats);
    totals->pairs += part->pairs;
    for (gate_clock clock = 0; clock < CLOCK_COUNT; clock++)
        for (side_id a = 0; a < SIDE_COUNT; a++) {
            totals->sums.of[a][clock] += weight * part->sums.of[a][clock];
            for (side_id b = 0; b < SIDE_COUNT; b++)
                totals->products[a][b][clock] += weight * weight * part->products[a][b][clock];
        }
}

/* How far chance may move the ratio, if its true value is `centre`. */
static double reach_of_chance(const plain_totals *totals, gate_clock clock, double centre)
{
    const double squares = totals->products[SIDE_NEW][SIDE_NEW][clock] -
                           2 * centre * totals->products[SIDE_NEW][SIDE_OLD][clock] +
                           centre * centre * totals->products[SIDE_OLD][SIDE_OLD][clock];
    return DEVIATIONS * sqrt(fmax(squares, 0)) / totals->sums.of[SIDE_OLD][clock];
}

estimate totals_ratio(const plain_totals *totals, gate_clock clock)
{
    const double ratio = pair_ratio(&totals->sums, clock);
    const double reach = reach_of_chance(totals, clock, ratio);
    return (double)totals->pairs > DEVIATIONS * DEVIATIONS
               ? (estimate){ratio, fmax(ratio - reach, 0), ratio + reach}
               : (estimate){ratio, NAN, NAN};
}

totals_finding totals_decide(const plain_totals *totals, gate_clock clock, double threshold,
                             double least_seconds)
{
    if (totals->pairs == 0)
        return TOTALS_WITHIN;
    const double ratio = pair_ratio(&totals->sums, clock);
    const double allowed = threshold * fmax(1, least_seconds / totals->sums.of[SIDE_OLD][clock]);
    if (ratio <= 1 + fmax(allowed, NOISE_OF_A_PAIR / sqrt((double)totals->pairs)))
        return TOTALS_WITHIN;
    const double centre = 1 + allowed / 2;
    return ratio - centre > reach_of_chance(totals, clock, centre) ? TOTALS_SHOWN_ABOVE
                                                                   : TOTALS_ABOVE;
}
