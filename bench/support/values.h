/* The values of a parameter, as --param and a spec's braces give them: a list "a,b,c", or a range
 * "LOW..HIGH", with ":log" after it for a logarithmic scale. */
#ifndef BENCH_SUPPORT_VALUES_H
#define BENCH_SUPPORT_VALUES_H

#include "holedox.h"

typedef enum {
    VALUES_LIST,
    VALUES_WHOLE,
    VALUES_REAL, /* either end has a decimal point */
} values_kind;

typedef struct {
    values_kind kind;
    double low, high; /* of a range */
    bool logarithmic;
    char **items; /* of a list, without the spaces round them */
    size_t count, capacity;
} value_set;

/* Of the first `size` bytes. Free the set even after a failure. */
bool values_parse(value_set *set, const char *text, size_t size, hdx_error *error);
/* Makes a list of a range of whole numbers: all of them, or on a logarithmic scale LOW, its
 * doublings and HIGH. Refuses reals, and more than `most`. */
bool values_list(value_set *set, size_t most, hdx_error *error);
void values_free(value_set *set);

typedef struct {
    char *name;
    value_set values;
} parameter;

/* NAME=VALUES. Free it even after a failure. */
bool parameter_parse(parameter *made, const char *argument, hdx_error *error);
void parameter_free(parameter *made);

#endif
