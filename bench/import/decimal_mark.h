/* Whether 1,234 and 1.234 in a table are small numbers or large ones. */
#ifndef BENCH_IMPORT_DECIMAL_MARK_H
#define BENCH_IMPORT_DECIMAL_MARK_H

#include "bench/import/run_table.h"

/* As cell_number() takes it. The columns of times and of names must be known. */
char find_decimal_mark(const run_table *t);

#endif
