/* Benchmarks of solvers whose true speeds are known. */
#ifndef TESTS_SUPPORT_SIMULATED_SOLVERS_H
#define TESTS_SUPPORT_SIMULATED_SOLVERS_H

#include <gsl/gsl_rng.h>

#include "bench/stats/ranking.h"

/* The shares are standard deviations of logarithms. Instances' times are heavy-tailed. */
typedef struct {
    size_t solvers, instances;
    uint32_t rounds;
    double luck;        /* of a worker, which is a solver in a round */
    double noise;       /* of a run */
    double differences; /* of a solver on an instance, in every round */
    bool timeouts;      /* on about a quarter of the instances */
    double lead;        /* by which all the others are slower than the first solver */
} simulated_world;

typedef struct {
    size_t any;         /* benchmarks in which some solver beats another */
    size_t first_alone; /* those in which the first solver beats all the others */
} separation_counts;

/* Aborts where memory runs out. */
separation_counts count_separations(gsl_rng *random, const simulated_world *w, size_t benchmarks);

#endif
