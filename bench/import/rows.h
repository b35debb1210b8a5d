/* From the rows of a table to its solvers, instances and runs. */
#ifndef BENCH_IMPORT_ROWS_H
#define BENCH_IMPORT_ROWS_H

#include "bench/import/run_table.h"

/* Leaves at least one run. Their times and stops are as the file has them. */
bool rows_read(run_table *t, hdx_error *error);

/* A fold of a cross-validation. A file may count them from 0, so each is kept as 1 more. */
bool parse_fold(const sheet *s, size_t row, size_t column, uint32_t *fold, hdx_error *error);

#endif
