/* A scenario of ASlib, the library of published runs for algorithm selection. */
#ifndef BENCH_IMPORT_ASLIB_H
#define BENCH_IMPORT_ASLIB_H

#include "bench/import/run_table.h"

#define ASLIB_DESCRIPTION "description.txt"

/* Reads the rows of its runs, with its limits, and the instances' features, costs and folds. */
bool aslib_read(run_table *t, hdx_error *error);

#endif
