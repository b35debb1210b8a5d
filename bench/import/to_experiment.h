/* The last step of an import. */
#ifndef BENCH_IMPORT_TO_EXPERIMENT_H
#define BENCH_IMPORT_TO_EXPERIMENT_H

#include "bench/import/run_table.h"

bool table_to_experiment(experiment *e, run_table *t, hdx_error *error);

#endif
