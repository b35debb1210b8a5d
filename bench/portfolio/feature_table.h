/* What is known of a cost table's instances before they are solved: their attributes and their
 * family. A feature that is the same for all of them is left out. */
#ifndef BENCH_PORTFOLIO_FEATURE_TABLE_H
#define BENCH_PORTFOLIO_FEATURE_TABLE_H

#include "bench/portfolio/cost_table.h"

typedef struct {
    const char *name;   /* the experiment's */
    uint64_t steps;     /* a bit for each step of work that it needs; 0 where it is free */
    const char **words; /* in alphabetical order, and each value is an index; NULL for numbers */
    double *values;     /* for each instance; NAN where it is missing */
    uint32_t *order;    /* the instances by value, with the missing last */
} feature_column;

typedef struct {
    feature_column *columns;
    size_t count;
    size_t step_count;
    double *step_seconds; /* by instance and step */
} feature_table;

/* Free the table even after a failure. */
bool feature_table_fill(feature_table *f, const cost_table *t, const experiment *e,
                        hdx_error *error);
void feature_table_free(feature_table *f);

/* What these steps took on an instance. */
static inline double steps_seconds(const feature_table *f, size_t instance, uint64_t steps)
{
    double total = 0;
    for (; steps; steps &= steps - 1)
        total += f->step_seconds[instance * f->step_count + (size_t)__builtin_ctzll(steps)];
    return total;
}

#endif
