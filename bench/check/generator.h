/* The user's generator, and the order in which it is asked for sizes. */
#ifndef BENCH_CHECK_GENERATOR_H
#define BENCH_CHECK_GENERATOR_H

#include "bench/check/instance_test.h"

enum {
    LARGEST_GENERATOR_SEED = INT32_MAX,
};

/* What the generator is asked for. */
typedef struct {
    uint32_t seed;
    uint64_t size;
} generator_order;

/* Climbs from the least size to the greatest, by rungs that are a quarter apart, and then starts
 * again with more instances on each rung. In time it takes every size between the rungs too. */
typedef struct {
    hdx_range sizes; /* its top may be lowered at any time */
    uint32_t seed;   /* the next */
    /* Private. */
    uint64_t rung, taken, each, earlier;
} size_ladder;

/* The first climb ends within `count` instances if it can; 0 is any number. */
size_ladder ladder_start(hdx_range sizes, uint32_t seed, uint64_t count);
generator_order ladder_next(size_ladder *self);

/* Opens a test on what the generator prints. It has no file where the generator printed nothing,
 * or failed, which is then the test's trouble. Close it even after a failure. */
bool generate_test(instance_test *test, check_session *session, generator_order order,
                   hdx_error *error);

#endif
