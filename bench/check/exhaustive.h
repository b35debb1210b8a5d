/* Every puzzle of a range: each board size, snake, exit and set of stones. */
#ifndef BENCH_CHECK_EXHAUSTIVE_H
#define BENCH_CHECK_EXHAUSTIVE_H

#include "bench/check/case.h"
#include "bench/check/range.h"

enum {
    EXHAUSTIVE_MAX_CELLS = 25,
};

/* Takes the case. False ends the walk, with HDX_ERROR_NONE where nothing went wrong. */
typedef bool case_visitor(void *data, test_case *item, hdx_error *error);

/* Smaller boards come first. False if it was ended early. */
bool visit_every_case(const puzzle_range *range, case_visitor *visit, void *data, hdx_error *error);

#endif
