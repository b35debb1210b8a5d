/* The ways of making a case smaller, boldest first. */
#ifndef BENCH_CHECK_REDUCTIONS_H
#define BENCH_CHECK_REDUCTIONS_H

#include "bench/check/case.h"
#include "bench/check/range.h"

typedef enum {
    DROP_ROWS,
    DROP_COLS,
    DROP_SEGMENTS,
    DROP_LISTED,
    DROP_STONES,
    FIT_FORMAT, /* mirroring and plain listing, which make a saved file easier to use */
    REDUCTION_KINDS,
} reduction_kind;

/* Takes out `span` things of its kind, from number `from` on. */
typedef struct {
    reduction_kind kind;
    uint32_t span;
    uint32_t from;
} reduction;

#define FIRST_REDUCTION ((reduction){DROP_ROWS, UINT32_MAX, 0})

/* Moves on to a reduction that applies to the case, if it is not one already. False past the last.
 */
bool reduction_settle(reduction *step, const test_case *item);
void reduction_skip(reduction *step);
/* made->puzzle is NULL where the outcome is invalid, beyond the range, or not smaller. */
bool reduction_apply(reduction step, const test_case *item, const puzzle_range *range,
                     test_case *made, hdx_error *error);

uint64_t case_cells(const test_case *item);
/* By fitting a judge's format first; then by cells, segments, stones and listed stones. */
bool case_is_smaller(const test_case *a, const test_case *b);

#endif
