/* Usage: separations [BENCHMARKS]
 * Simulates benchmarks, and counts how often equal solvers are separated and how often unequal ones
 * are. Exits with 1 if equal solvers are separated in 1 benchmark of 100 where the goal holds. */
#include <stdlib.h>

#include "support/array.h"
#include "tests/support/simulated_solvers.h"

#define GOAL 0.01

static void describe_world(const simulated_world *w)
{
    (void)printf("%2zu solvers, %3zu instances, %2u rounds, luck %.0f%%, noise %3.0f%%, ",
                 w->solvers, w->instances, w->rounds, 100 * w->luck, 100 * w->noise);
    (void)printf("differences %3.0f%%%s: ", 100 * w->differences, w->timeouts ? ", timeouts" : "");
}

static bool measure_equal(gsl_rng *random, simulated_world w, size_t benchmarks, bool has_goal)
{
    const double share = (double)count_separations(random, &w, benchmarks).any / (double)benchmarks;
    describe_world(&w);
    (void)printf("separated in %.2f%%%s\n", 100 * share,
                 !has_goal      ? ""
                 : share < GOAL ? " (goal: under 1%) met"
                                : " (goal: under 1%) MISSED");
    return !has_goal || share < GOAL;
}

static void measure_unequal(gsl_rng *random, simulated_world w, size_t benchmarks)
{
    const separation_counts seen = count_separations(random, &w, benchmarks);
    describe_world(&w);
    (void)printf("one is %.0f%% ahead, and alone in first place in %.0f%%\n", 100 * w.lead,
                 100.0 * (double)seen.first_alone / (double)benchmarks);
}

int main(int argc, char **argv)
{
    static const simulated_world worlds[] = {
        {.instances = 200, .rounds = 3, .noise = 0.1},
        {.instances = 200, .rounds = 3, .noise = 0.1, .luck = 0.03},
        {.instances = 200, .rounds = 1, .noise = 0.1, .luck = 0.03},
        {.instances = 20, .rounds = 3, .noise = 0.1, .luck = 0.03},
        {.instances = 200, .rounds = 3, .noise = 0.1, .luck = 0.05},
        {.instances = 100, .rounds = 1, .differences = 1},
        {.instances = 100, .rounds = 1, .differences = 1, .timeouts = true},
        {.instances = 8, .rounds = 3, .noise = 0.1, .differences = 1},
        {.instances = 1, .rounds = 20, .noise = 0.3},
    };
    const size_t benchmarks = argc > 1 ? strtoul(argv[1], NULL, 10) : 4000;
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    bool met = benchmarks > 0;
    for (size_t solvers = 2; benchmarks > 0 && solvers <= 20; solvers *= 10) {
        for (size_t i = 0; i < HDX_COUNT_OF(worlds); i++) {
            simulated_world w = worlds[i];
            w.solvers = solvers;
            met &= measure_equal(random, w, benchmarks, w.luck <= 0.03 || solvers > 2);
        }
        simulated_world w = worlds[1];
        w.solvers = solvers;
        for (size_t step = 1; step <= 3; step++) {
            w.lead = 0.05 + 0.05 * (double)step;
            measure_unequal(random, w, benchmarks / 10 + 1);
        }
    }
    gsl_rng_free(random);
    return met ? 0 : 1;
}
