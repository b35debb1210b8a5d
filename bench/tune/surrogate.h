/* A Gaussian process, which estimates a figure at any setting from noisy figures at some. */
#ifndef BENCH_TUNE_SURROGATE_H
#define BENCH_TUNE_SURROGATE_H

#include "bench/tune/space.h"

enum {
    SURROGATE_MAX_POINTS = 200, /* a fit takes their cube */
};

typedef struct {
    point at;
    double figure;
    double runs;  /* that it is the mean of */
    double slack; /* how far the fit may miss it, besides the noise */
} observation;

/* What a fit chooses: these three, and then two for each parameter. */
enum {
    SCALE_SIGNAL,
    SCALE_RUN_NOISE,
    SCALE_SETTING_NOISE,
    FIRST_PARAMETER_SCALE,
};

enum {
    SCALE_RELEVANCE, /* how much the parameter matters */
    SCALE_WARP,      /* which end of its range is stretched */
    SCALES_OF_A_PARAMETER,
};

typedef struct {
    const space *space;
    observation seen[SURROGATE_MAX_POINTS]; /* the caller fills these in */
    size_t count;
    double mean, spread; /* of the figures */
    /* Private. */
    double scales[FIRST_PARAMETER_SCALE + SCALES_OF_A_PARAMETER * SPACE_MAX_PARAMETERS];
    point places[SURROGATE_MAX_POINTS];
    double factor[SURROGATE_MAX_POINTS * SURROGATE_MAX_POINTS]; /* Cholesky's, of the covariances */
    double weights[SURROGATE_MAX_POINTS];
} surrogate;

void surrogate_init(surrogate *model, const space *s);
/* Each of the `sweeps` moves the scales a step towards the most probable. */
void surrogate_fit(surrogate *model, int sweeps);
/* `doubt`, unless NULL, gets the standard deviation, which is dear. */
double surrogate_estimate(const surrogate *model, const point *at, double *doubt);

#endif
