#include "bench/gate/sequential.h"

#include <stdlib.h>

#include "support/array.h"

#define LEAST_REACH 0.05
#define FARTHEST_LOG 30.0

enum {
    BISECTIONS = 30,
    FACTORS_TO_A_LOG = 64, /* too few to underflow */
    ABOVE = 1,
    BELOW = -1,
};

/* The best stake depends on the noise, so the capital is spread over several. */
static const double stakes[] = {0.1, 0.25, 0.55, 0.95};

bool sequential_add(sequential_test *test, double ratio, hdx_error *error)
{
    if (!HDX_RESERVE(test->logs, test->capacity, test->count + 1, error))
        return false;
    test->logs[test->count++] = log(ratio);
    return true;
}

void sequential_free(sequential_test *test)
{
    free(test->logs);
    *test = (sequential_test){.rule = test->rule};
}

double sequential_reach(const sequential_rule *rule)
{
    return fmax(LEAST_REACH, 2 * log1p(rule->threshold));
}

static double clipped(double distance, double reach)
{
    const double share = distance * (1 / reach);
    return HDX_MAX(-1, HDX_MIN(1, share));
}

/* Each of these is true of every centre up to some point in that direction, and of none beyond. */
typedef bool centre_check(const sequential_test *test, int direction, double centre);

static bool is_shown_at(const sequential_test *test, int direction, double centre, double risk)
{
    const double reach = sequential_reach(&test->rule);
    const size_t stake_count = HDX_COUNT_OF(stakes);
    double capital = 0;
    for (size_t k = 0; k < stake_count; k++) {
        double growth = 0, recent = 1;
        for (size_t i = 0; i < test->count; i++) {
            recent *= 1 + direction * stakes[k] * clipped(test->logs[i] - centre, reach);
            if (i % FACTORS_TO_A_LOG == 0) {
                growth += log(recent);
                recent = 1;
            }
        }
        capital += exp(growth) * recent / (double)stake_count;
    }
    return capital >= 1 / risk;
}

static bool is_shown(const sequential_test *test, int direction, double centre)
{
    return is_shown_at(test, direction, centre, test->rule.risk);
}

static bool is_estimated(const sequential_test *test, int direction, double centre)
{
    const double reach = sequential_reach(&test->rule);
    double sum = 0;
    for (size_t i = 0; i < test->count; i++)
        sum += clipped(test->logs[i] - centre, reach);
    return direction * sum > 0;
}

sequential_finding sequential_decide(const sequential_test *test)
{
    const sequential_rule *rule = &test->rule;
    const double threshold = log1p(rule->threshold);
    const double deciding = rule->deciding * threshold, harmless = rule->harmless * threshold;
    if (is_estimated(test, ABOVE, deciding))
        return is_shown(test, ABOVE, harmless) ? SEQUENTIAL_SLOWER : SEQUENTIAL_OPEN;
    if (rule->both_ways && is_estimated(test, BELOW, -deciding))
        return is_shown(test, BELOW, -harmless) ? SEQUENTIAL_FASTER : SEQUENTIAL_OPEN;
    return is_shown_at(test, BELOW, threshold, rule->risk_of_missing) &&
                   (!rule->both_ways || is_shown_at(test, ABOVE, -threshold, rule->risk_of_missing))
               ? SEQUENTIAL_UNCHANGED
               : SEQUENTIAL_OPEN;
}

static double last_ratio(const sequential_test *test, centre_check *holds, int direction)
{
    double inside = -direction * FARTHEST_LOG, outside = -inside;
    if (!holds(test, direction, inside))
        return NAN;
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (inside + outside) / 2;
        *(holds(test, direction, middle) ? &inside : &outside) = middle;
    }
    return exp(inside);
}

estimate sequential_estimate(const sequential_test *test)
{
    sequential_test usual = *test;
    usual.rule = sequential_usual_rule(test->rule.threshold);
    return (estimate){
        sqrt(last_ratio(&usual, is_estimated, ABOVE) * last_ratio(&usual, is_estimated, BELOW)),
        last_ratio(&usual, is_shown, ABOVE), last_ratio(&usual, is_shown, BELOW)};
}
