/* Each instance's value of every key, as a small number. Sweeps and the page's filters use them. */
#ifndef BENCH_REPORT_PLOTS_COLUMNS_H
#define BENCH_REPORT_PLOTS_COLUMNS_H

#include <string.h>

#include "bench/stats/keys.h"

typedef struct {
    char *text; /* NO_VALUE where the instance has none */
    double number;
} column_entry;

typedef struct {
    char *name;
    column_entry *values; /* those of a key are in order */
    size_t count, capacity;
    uint32_t *codes; /* for each instance, an index into `values` */
    instance_key_kind kind;
    bool is_numeric; /* every value that it has is a number */
    bool is_feature; /* the problem's word on an instance, and not what it was made from */
    bool is_input;   /* to the making of an instance, rather than what came of it */
} key_column;

/* Starts as {0}. */
typedef struct {
    key_column *items; /* the keys that --where takes, and then any of the last four below */
    size_t key_count, count;
    const key_column *set, *length;
    const key_column *family; /* without its parameters */
    /* As the generator was asked for them, such as "2-8"; without one, as they are. */
    const key_column *asked_length, *asked_board;
    const key_column *recipe; /* all else that the generator was told, but for its seed */
} instance_columns;

/* Free them even after a failure. */
bool instance_columns_fill(instance_columns *all, const measurements *m, hdx_error *error);
void instance_columns_free(instance_columns *all);

enum {
    MOST_SHOWN_FEATURES = 8,
};

/* The first features that have several values, after the one named `first`, which may be NULL.
 * Gives their number. */
size_t shown_features(const instance_columns *all, const char *first,
                      const key_column *features[MOST_SHOWN_FEATURES]);

static inline const column_entry *column_value(const key_column *column, size_t instance)
{
    return &column->values[column->codes[instance]];
}

/* NULL where the instance has none. */
static inline const char *column_text(const key_column *column, size_t instance)
{
    const char *text = column_value(column, instance)->text;
    return strcmp(text, NO_VALUE) == 0 ? NULL : text;
}

#endif
