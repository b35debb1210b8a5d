/* A puzzle as a solver under test gets to see it. */
#ifndef BENCH_CHECK_CASE_H
#define BENCH_CHECK_CASE_H

#include "puzzle/puzzle.h"

typedef enum {
    TRUTH_UNASKED,
    TRUTH_BFS,
    TRUTH_ASTAR,
    TRUTH_STORED, /* no reference finished, and the file has an answer */
    TRUTH_BOUNDS, /* no reference finished */
    TRUTH_SOURCES,
} truth_source;

/* What is known of a puzzle's answer. Both bounds are HDX_INFINITE where it is unsolvable. */
typedef struct {
    truth_source source;
    uint32_t lower;
    uint32_t upper;
} truth;

typedef struct {
    hdx_puzzle *puzzle;
    /* The stones as POJ input lists them, in any order and perhaps repeated. NULL means each of
     * them once, row by row. */
    hdx_cell *listing;
    size_t listed;
    truth known;
} test_case;

/* Starts as {0}. */
typedef struct {
    test_case *items;
    size_t count;
    size_t capacity;
} case_list;

bool case_copy(test_case *copy, const test_case *original, hdx_error *error);
void case_free(test_case *item);
/* Gives the case a listing, row by row, with room for `spare` more stones. */
bool case_list_stones(test_case *item, size_t spare, hdx_error *error);

/* Takes the case, even on failure, and leaves it empty. */
bool cases_take(case_list *list, test_case *item, hdx_error *error);
bool cases_add_copies(case_list *list, const test_case *items, size_t count, hdx_error *error);
/* Empties the list and keeps its memory. */
void cases_clear(case_list *list);
void cases_free(case_list *list);

/* The judge's format for their rule where it holds them all, and otherwise JSON Lines. */
hdx_format cases_format(const test_case *items, size_t count);
/* A failed write may stay in the stream's error flag. */
bool case_write(FILE *out, hdx_format format, const test_case *item, hdx_error *error);

#endif
