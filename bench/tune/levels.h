/* Settings have run on different samples, some hard and some easy. This tells the two effects
 * apart, as a two-way analysis of variance does: cost = the setting's level + the sample's. */
#ifndef BENCH_TUNE_LEVELS_H
#define BENCH_TUNE_LEVELS_H

#include "bench/tune/tuning.h"

/* Starts as {0}. */
typedef struct {
    bool logarithmic; /* the levels multiply, which fits the runs better than adding */
    double unit;      /* the least size of a cost that is not 0 */
    double noise;     /* the standard deviation of a cost's logarithm about the fit */
    double *settings; /* NAN for one that has no runs, or is at fault */
    double *runs;     /* behind each of those */
    double *weights;  /* of the samples: how much each counts in a mean cost */
    size_t setting_count, sample_count;
} levels;

bool levels_fit(levels *fit, const tuning *t, hdx_error *error);
void levels_free(levels *fit);

/* A cost on the scale of the levels. */
double levels_scale(const levels *fit, double cost);
/* How many samples of equal weight they are worth. */
double levels_effective_samples(const levels *fit);
/* The cost that a level stands for, over all the samples. */
double levels_typical_cost(const levels *fit, double level);

#endif
