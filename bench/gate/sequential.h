/* A test that may be looked at after every pair: a confidence sequence, by betting.
 *
 * If the log ratios x are symmetric about c, the product of 1 + stake * clip((x - c) / reach) is a
 * fair game, whatever their tails. By Ville's inequality it ever reaches 1 / risk with a chance of
 * at most `risk`. The interval holds each c against which neither direction has won that much. */
#ifndef BENCH_GATE_SEQUENTIAL_H
#define BENCH_GATE_SEQUENTIAL_H

#include "bench/stats/paired.h"
#include "holedox.h"

#define SEQUENTIAL_CONFIDENCE 0.99

typedef enum {
    SEQUENTIAL_OPEN,
    SEQUENTIAL_SLOWER,
    SEQUENTIAL_UNCHANGED, /* or faster, unless the rule goes both ways */
    SEQUENTIAL_FASTER,
} sequential_finding;

/* A change is found when it is shown to be above `harmless`, and estimated above `deciding`. There
 * is none when it is shown to be below `threshold`, and estimated below `deciding`. */
typedef struct {
    double threshold; /* 0.02 is 2% */
    double harmless;  /* as a share of the threshold */
    double deciding;  /* likewise */
    double risk;      /* of finding a change that is not there */
    double risk_of_missing;
    bool both_ways;
} sequential_rule;

static inline sequential_rule sequential_usual_rule(double threshold)
{
    const double risk = (1 - SEQUENTIAL_CONFIDENCE) / 2;
    return (sequential_rule){threshold, 0.25, 0.5, risk, risk, false};
}

/* Starts as {.rule = ...}. */
typedef struct {
    sequential_rule rule;
    double *logs;
    size_t count;
    size_t capacity;
} sequential_test;

bool sequential_add(sequential_test *test, double ratio, hdx_error *error);
void sequential_free(sequential_test *test);

/* How far a log ratio may lie from the centre and still count in full. */
double sequential_reach(const sequential_rule *rule);
sequential_finding sequential_decide(const sequential_test *test);
/* Huber's estimate of the ratio, with its interval at SEQUENTIAL_CONFIDENCE. An end is NAN until
 * there are enough pairs. */
estimate sequential_estimate(const sequential_test *test);

#endif
