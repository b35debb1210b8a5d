/* Random puzzles that lean towards the edges of a range, made afresh or from an earlier one. */
#ifndef BENCH_CHECK_INVENTOR_H
#define BENCH_CHECK_INVENTOR_H

#include "bench/check/flood.h"
#include "bench/check/sketch.h"
#include "generators/random.h"

typedef struct {
    puzzle_range range;
    random_source *random;
    flood field;
} inventor;

/* Call inventor_free() even after a failure. */
bool inventor_start(inventor *self, const puzzle_range *range, uint64_t seed, hdx_error *error);
void inventor_free(inventor *self);

/* Each is one try: made->puzzle is NULL where it came out invalid or beyond the range. */
bool invent_case(inventor *self, test_case *made, hdx_error *error);
/* As a judge might draw one: any of the larger sizes, scattered stones, the snake anywhere. */
bool invent_ordinary(inventor *self, test_case *made, hdx_error *error);
bool invent_variant(inventor *self, const test_case *parent, test_case *made, hdx_error *error);
/* Sometimes lists the stones out of order, or some of them twice, as POJ's format allows. */
bool invent_listing(inventor *self, test_case *item, hdx_error *error);

/* The parts that those are made of. */

/* Fills a blank board that has its exit. */
bool lay_stones(inventor *self, sketch *draft, hdx_error *error);
void scatter_stones(inventor *self, sketch *draft, uint32_t per_thousand, bool stone);
/* Replaces the snake. It clears stones where it must, and may come out short. */
bool lay_snake(inventor *self, sketch *draft, hdx_error *error);
/* Adds a segment at the tail, if there is room. */
bool grow_tail(inventor *self, sketch *draft);
/* Clears a crooked way between two cells. */
void dig_tunnel(inventor *self, sketch *draft, hdx_cell from, hdx_cell to);

static inline int32_t pick_between(inventor *self, int32_t low, int32_t high)
{
    return low + (int32_t)random_below(self->random, (uint32_t)(high - low + 1));
}

static inline bool one_in(inventor *self, uint32_t odds)
{
    return random_below(self->random, odds) == 0;
}

/* The order of draws is fixed by statements, since C leaves that of arguments open. */
static inline hdx_cell pick_in_box(inventor *self, hdx_cell low, hdx_cell high)
{
    const int32_t row = pick_between(self, low.row, high.row);
    return (hdx_cell){row, pick_between(self, low.col, high.col)};
}

static inline hdx_cell pick_cell(inventor *self, const hdx_board *board)
{
    return pick_in_box(self, (hdx_cell){0, 0}, (hdx_cell){board->rows - 1, board->cols - 1});
}

#endif
