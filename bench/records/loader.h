/* What the recorder needs of the loader, to go on with a file. */
#ifndef BENCH_RECORDS_LOADER_H
#define BENCH_RECORDS_LOADER_H

#include "bench/records/results.h"

/* The part of a file that is whole lines. */
typedef struct {
    uint64_t bytes;
    uint64_t lines;
    bool lacks_newline;
} sound_part;

typedef enum {
    SCAN_ALL,
    SCAN_LEAN, /* every line, but of a run's metrics only its times and nodes */
    SCAN_HEAD, /* the lines before the first instance */
} scan_extent;

/* Like results_read(), but accepts a file that ends before its runs begin: `e` may lack some of
 * its instances, or even its solvers. */
bool results_scan(experiment *e, FILE *in, const char *name, scan_extent extent, sound_part *sound,
                  hdx_error *error);

#endif
