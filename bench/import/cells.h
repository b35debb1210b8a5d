/* What the text of a cell means, in the ways that people and spreadsheets write it. */
#ifndef BENCH_IMPORT_CELLS_H
#define BENCH_IMPORT_CELLS_H

#include "bench/problem/result.h"

/* Its words in lower case, with one space between them: "CPU_time (s)" is "cpu time s". A long text
 * is cut short. */
typedef struct {
    char text[96];
} plain_words;

plain_words words_of(const char *text);
/* Whether the words, with their spaces left out, are an item of a list that spaces separate. */
bool is_one_of(const char *words, const char *list);

/* It is empty, or says so: "?", "NA". */
bool cell_is_missing(const char *cell);

/* '.' or ',' where only that can be the decimal mark of this number, and otherwise 0. */
char decimal_mark_shown(const char *cell);
/* `mark` settles a number such as 1,234; where it is 0, only a point may be in that place. */
bool cell_number(const char *cell, char mark, double *number);
/* The seconds in a unit such as "ms", or 0 for another word. */
double unit_seconds(const char *word);
/* A number that is not negative, in `unit` unless it names its own; or a time like 0:01:30. */
bool cell_seconds(const char *cell, char mark, double unit, double *seconds);

/* One of the usual words for how a run ended. */
bool cell_status(const char *cell, hdx_stop *stop);
/* A yes or no to whether a run finished. */
bool cell_finished(const char *cell, hdx_stop *stop);

#endif
