/* The oracle: breadth-first search that keeps whole bodies and words the rules as the judges do. */
#ifndef TESTS_SUPPORT_NAIVE_H
#define TESTS_SUPPORT_NAIVE_H

#include "puzzle/puzzle.h"

/* The fewest moves, HDX_ANSWER_UNSOLVABLE, or HDX_ANSWER_UNKNOWN past `most_states`. */
int64_t naive_answer(const hdx_puzzle *puzzle, size_t most_states);

#endif
