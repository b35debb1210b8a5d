/* The columns that become features of the instances, or metrics of the runs. */
#ifndef BENCH_IMPORT_FURTHER_COLUMNS_H
#define BENCH_IMPORT_FURTHER_COLUMNS_H

#include "bench/import/run_table.h"

/* Decides each undecided column, gives the instances their features, and names the metrics. */
bool further_columns_read(run_table *t, hdx_error *error);

/* The name that a feature gets: a column's own, unless every instance has a key of that name. */
typedef struct {
    char text[256];
} feature_name;

feature_name feature_name_of(const char *column);
/* Gives each instance the feature in its row of the column; NO_ROW is for one that has none. It is
 * a number if all the cells are, and otherwise a word. */
#define NO_ROW SIZE_MAX
bool add_feature(run_table *t, const sheet *s, const size_t *rows, size_t column, const char *name,
                 hdx_error *error);

#endif
