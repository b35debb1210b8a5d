/* The puzzles of a benchmark, in memory. A list starts as {0}. */
#ifndef BENCH_SUITES_PUZZLE_LIST_H
#define BENCH_SUITES_PUZZLE_LIST_H

#include "puzzle/puzzle.h"

typedef struct {
    hdx_puzzle **items; /* owned */
    size_t count;
    size_t capacity;
} puzzle_list;

/* Adds a copy, which shares the board of the puzzle before it where the two are equal. */
bool puzzle_list_add(puzzle_list *list, const hdx_puzzle *puzzle, hdx_error *error);
/* Gives the last puzzle the id "NAME#NUMBER". The name must be UTF-8. */
bool puzzle_list_name_last(puzzle_list *list, const char *name, uint64_t number, hdx_error *error);
/* Adds every puzzle of a file; "-" is standard input. `rule`, unless NULL, overrides the file's.
 * A puzzle without an id gets "NAME#K", and one without a family gets NAME, where NAME is the last
 * part of the path. A file without puzzles is an error. */
bool puzzle_list_load(puzzle_list *list, const char *path, const hdx_rule *rule, hdx_error *error);
void puzzle_list_free(puzzle_list *list);

#endif
