/* Seeded random puzzles for holding solvers against each other. They owe nothing to generators/. */
#ifndef TESTS_SUPPORT_SAMPLE_H
#define TESTS_SUPPORT_SAMPLE_H

#include <gsl/gsl_rng.h>

#include "puzzle/puzzle.h"

uint32_t sample_between(gsl_rng *random, uint32_t low, uint32_t high);

/* Scattered stones, on a board of up to `side` rows and columns. The snake is shorter than `length`
 * where it gets stuck. */
hdx_puzzle *sample_scattered(gsl_rng *random, uint32_t side, uint32_t length);
/* A board of 7x7 with a pillar on every second row and column, so that each cycle is a multiple of
 * 4 long. The exit is just behind the head. */
hdx_puzzle *sample_lattice(gsl_rng *random, uint32_t length);
/* The snake faces a chamber of about its own size, with the exit behind it: many are only just
 * solvable, or only just not. */
hdx_puzzle *sample_chamber(gsl_rng *random, uint32_t length);
/* A snake of exactly `length` that winds through a board little larger than itself. */
hdx_puzzle *sample_packed(gsl_rng *random, uint32_t length);

#endif
