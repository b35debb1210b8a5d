/* The local searches' random numbers. They are seeded by the question and the round, so a puzzle
 * gets the same draws on every machine, whatever the other methods did before. */
#ifndef HDX_BOUNDS_DRAWS_H
#define HDX_BOUNDS_DRAWS_H

#include <stdint.h>

/* Knuth's 64-bit congruential generator; the high bits are the good ones. */
static inline uint32_t hdx_draw_below(uint64_t *state, uint32_t bound)
{
    *state = *state * UINT64_C(6364136223846793005) + 1442695040888963407;
    return (uint32_t)((*state >> 32) * bound >> 32);
}

#endif
