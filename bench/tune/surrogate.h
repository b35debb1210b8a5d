/* A Gaussian process, which estimates a figure at any setting from noisy figures at some. */
#ifndef BENCH_TUNE_SURROGATE_H
#define BENCH_TUNE_SURROGATE_H

#include "bench/tune/space.h"

enum {
    SURROGATE_MAX_POINTS = 200, /* a fit takes their cube */
};

typedef struct {
    point place; /* from surrogate_place() */
    double figure;
    double runs; /* that it is the mean of */
} observation;

/* The scales of the signal and the noise, and then how much each parameter matters. */
enum {
    SCALE_SIGNAL,
    SCALE_RUN_NOISE,
    SCALE_SETTING_NOISE,
    SCALE_PARAMETERS,
};

typedef struct {
    const space *space;
    observation seen[SURROGATE_MAX_POINTS]; /* the caller fills these in */
    size_t count;
    double mean, spread; /* of the figures */
    /* Private. */
    double scales[SCALE_PARAMETERS + SPACE_MAX_PARAMETERS];
    double factor[SURROGATE_MAX_POINTS * SURROGATE_MAX_POINTS]; /* Cholesky's, of the covariances */
    double weights[SURROGATE_MAX_POINTS];
} surrogate;

void surrogate_init(surrogate *model, const space *s);
point surrogate_place(const space *s, const point *at);
/* Each of the `sweeps` moves the scales a step towards the most probable. */
void surrogate_fit(surrogate *model, int sweeps);
/* `doubt`, unless NULL, gets the standard deviation, which is dear. */
double surrogate_estimate(const surrogate *model, const point *place, double *doubt);

#endif
