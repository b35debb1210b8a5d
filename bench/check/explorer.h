/* An endless stream of different puzzles that spends its time on the rare ones. It keeps a puzzle
 * for each niche of each trait, and varies those of the niches that it has seen least.
 * The stream depends on the range and the seed alone. */
#ifndef BENCH_CHECK_EXPLORER_H
#define BENCH_CHECK_EXPLORER_H

#include "bench/check/case.h"
#include "bench/check/range.h"

typedef struct explorer explorer;

explorer *explorer_new(const puzzle_range *range, uint64_t seed, hdx_error *error);
/* made->puzzle is NULL once it can find no new puzzle, as in a small range. */
bool explorer_next(explorer *self, test_case *made, hdx_error *error);
void explorer_free(explorer *self);

#endif
