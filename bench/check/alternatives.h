/* Random puzzles that might fail in the place of one that cannot be reduced. */
#ifndef BENCH_CHECK_ALTERNATIVES_H
#define BENCH_CHECK_ALTERNATIVES_H

#include "bench/check/inventor.h"

/* Adds up to `fresh` small puzzles and `variants` of the case, none on more cells than it has. The
 * smallest come first. It sets the maker's range as it needs, within `range`. */
bool collect_alternatives(inventor *maker, const puzzle_range *range, const test_case *item,
                          size_t fresh, size_t variants, case_list *found, hdx_error *error);

#endif
