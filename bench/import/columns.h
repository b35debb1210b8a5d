/* Finding a table's header, and what each column is for. */
#ifndef BENCH_IMPORT_COLUMNS_H
#define BENCH_IMPORT_COLUMNS_H

#include "bench/import/run_table.h"

/* For a CSV file. The further columns of a row for each run stay undecided. */
bool columns_find(run_table *t, hdx_error *error);

/* For a source that knows its columns: takes a row as the header, and the roles of --column. */
bool columns_start(run_table *t, size_t header, hdx_error *error);
/* Does nothing for NO_COLUMN, or where the column or a single role is taken. */
void columns_assign(run_table *t, size_t column, column_role role);

#endif
