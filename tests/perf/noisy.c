/* A function to tune, whose best setting is known: x = 0.72, rate = 0.003, steps = 12, mode = c.
 * `idle` has no effect. An instance is a file with a size, and a small shift of the best x.
 * Usage: noisy INSTANCE SEED X RATE STEPS MODE IDLE, where seed 0 gives the mean cost. With
 * NOISY_FLAT set, no parameter has any effect. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define NOISE 0.3

static double draw(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return ((double)((bits ^ bits >> 31) >> 11) + 0.5) / 0x1p53;
}

/* Log-normal with a mean of 1. Every argument changes it, as in a chaotic solver. */
static double noise(char **arguments)
{
    uint64_t state = 0;
    for (; *arguments; arguments++)
        for (const char *at = *arguments; *at; at++)
            state = (state + (unsigned char)*at) * 0x100000001b3U;
    const double radius = sqrt(-2 * log(draw(&state)));
    return exp(NOISE * radius * cos(2 * M_PI * draw(&state)) - NOISE * NOISE / 2);
}

int main(int count, char **arguments)
{
    char line[100], *rest;
    FILE *in = count == 8 ? fopen(arguments[1], "r") : NULL;
    if (!in)
        return 2;
    const char *text = fgets(line, sizeof line, in);
    if (fclose(in) != 0 || !text)
        return 2;
    const double size = strtod(text, &rest), shift = strtod(rest, NULL);
    const double x = strtod(arguments[3], NULL) - 0.72 - shift;
    const double rate = log10(strtod(arguments[4], NULL) / 0.003);
    const double steps = log(strtod(arguments[5], NULL) / 12);
    const char mode = arguments[6][0];
    const double factor = (1 + 8 * x * x + 0.3 * rate * rate + x * rate + 0.4 * steps * steps) *
                          (mode == 'c'   ? 1
                           : mode == 'b' ? 1.15
                                         : 1.5);
    const double luck = strtod(arguments[2], NULL) == 0 ? 1 : noise(arguments + 2);
    return printf("cost %.6f\n", size * (getenv("NOISY_FLAT") ? 1 : factor) * luck) < 0;
}
