/* Runs that were made elsewhere, as an experiment. docs/import.md says what is read. */
#ifndef BENCH_IMPORT_IMPORT_H
#define BENCH_IMPORT_IMPORT_H

#include "bench/records/experiment.h"

/* In seconds. A time must fit a results file in nanoseconds. */
#define LONGEST_IMPORTED_TIME 1e9

typedef struct {
    const char *path;     /* of a CSV file, or of the folder of an ASlib scenario */
    double limit;         /* in seconds, or 0 */
    const char **columns; /* each is ROLE=NAME */
    size_t column_count;
    const char **statuses; /* each is WORD=STATUS */
    size_t status_count;
} import_request;

/* Tells `messages` what it made of the input. Free `e` even after a failure. */
bool import_runs(experiment *e, const import_request *request, FILE *messages, hdx_error *error);

#endif
