/* A case that is being drawn or edited, and need not be valid until it is finished. */
#ifndef BENCH_CHECK_SKETCH_H
#define BENCH_CHECK_SKETCH_H

#include "bench/check/case.h"
#include "bench/check/range.h"

typedef struct {
    hdx_board *board;
    hdx_cell exit;
    hdx_rule rule;
    hdx_cell *listing; /* as in a test_case; finishing drops what is no longer a stone */
    size_t listed;
    uint32_t length;
    hdx_cell snake[HDX_MAX_LENGTH];
} sketch;

/* A change of the board's shape, which carries everything on it along. */
typedef struct {
    /* `added` rows and columns go in before `at`, as copies of the ones there. A negative number
     * takes them out from `at` on, with any segments in them. */
    hdx_cell at;
    hdx_cell added;
    /* Then, in this order: */
    bool flip_rows;
    bool flip_cols;
    bool transpose;
} reshaping;

/* After either of these succeeds, the sketch must be finished or discarded. */
bool sketch_blank(sketch *draft, int32_t rows, int32_t cols, hdx_rule rule, hdx_error *error);
bool sketch_of(sketch *draft, const test_case *item, hdx_error *error);
/* made->puzzle is NULL where the sketch is no valid puzzle in the range. */
bool sketch_finish(sketch *draft, const puzzle_range *range, test_case *made, hdx_error *error);
void sketch_discard(sketch *draft);

/* Does nothing where a side would pass the limits. */
bool sketch_reshape(sketch *draft, reshaping change, hdx_error *error);
bool sketch_has_segment(const sketch *draft, hdx_cell cell);
/* Does nothing off the board or under the snake. */
void sketch_set_stone(sketch *draft, hdx_cell cell, bool stone);
void sketch_fill(sketch *draft, hdx_cell corner, int32_t rows, int32_t cols, bool stone);
/* Moves the snake, legally or not. */
void sketch_advance(sketch *draft, uint32_t direction);
void sketch_reverse(sketch *draft);

#endif
