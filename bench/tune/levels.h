/* Settings have run on different samples, some hard and some easy. This tells the two effects
 * apart, as a two-way analysis of variance does: cost = the setting's level + the sample's. */
#ifndef BENCH_TUNE_LEVELS_H
#define BENCH_TUNE_LEVELS_H

#include "bench/tune/tuning.h"

typedef struct {
    uint32_t setting, sample;
    double cost, scaled;
    double worth; /* 1, or less on a sample that hardly counts in a mean */
} level_cell;

/* Starts as {0}. */
typedef struct {
    bool logarithmic;         /* the levels multiply, which fits the runs better than adding */
    double unit;              /* the least size of a cost that is not 0 */
    double noise;             /* the standard deviation of a cost's logarithm about the fit */
    double *settings;         /* NAN for one that has no runs, or is at fault */
    double *runs;             /* behind each of those, by their worth */
    double *weights;          /* of the samples: how much each counts in a mean cost */
    double effective_samples; /* how many of equal weight they are worth */
    size_t setting_count, sample_count;
    /* Private. */
    level_cell *cells; /* one for each run */
    size_t count;
    double *samples, *sample_runs; /* their levels, and the runs behind each */
} levels;

bool levels_fit(levels *fit, const tuning *t, hdx_error *error);
/* A setting with few runs says little of their samples, unless its level is known from elsewhere.
 * This fits again, from an estimate of each setting's level. */
void levels_refit(levels *fit, const double *estimates);
void levels_free(levels *fit);

/* A cost on the scale of the levels. */
double levels_scale(const levels *fit, double cost);
/* The cost that a level stands for, over all the samples. */
double levels_typical_cost(const levels *fit, double level);

#endif
