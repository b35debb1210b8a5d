/* A worker's luck with its memory and its processor moves all of its times together, which no test
 * on instances can see. Each round has fresh workers, so the rounds show how large that luck is. */
#ifndef BENCH_STATS_LUCK_H
#define BENCH_STATS_LUCK_H

#include "bench/stats/costs.h"

enum {
    LUCK_ROUNDS = 16, /* the first so many are looked at */
};

/* Variances are of the logarithm of the ratio of two solvers' times in one round. */
typedef struct {
    double usual_variance; /* 0 where luck plays no part */
    uint32_t rounds[EXPERIMENT_MAX_SOLVERS];
    /* How much slower than usual each solver was in each round, as a mean logarithm. */
    float shifts[EXPERIMENT_MAX_SOLVERS][LUCK_ROUNDS];
    /* The variance that the noise of single runs gives to those means. */
    float noise[EXPERIMENT_MAX_SOLVERS];
} worker_luck;

void worker_luck_measure(worker_luck *luck, const measurements *m, const cost_scale *scale);
/* The standard error that luck gives to the ratio of two solvers' costs: 0.03 is 3%. */
double worker_luck_between(const worker_luck *luck, size_t a, size_t b);

#endif
