/* The files that a build reads as it runs. Another build with the same files behaves the same, and
 * need not be measured. */
#ifndef BENCH_HISTORY_FOOTPRINT_H
#define BENCH_HISTORY_FOOTPRINT_H

#include <time.h>

#include "holedox.h"
#include "support/digest.h"

typedef struct {
    char *path; /* within the tree */
    hdx_digest digest;
    bool executable;
} footprint_file;

/* Starts as {0}. */
typedef struct {
    footprint_file *files;
    size_t count, capacity;
    bool needs_names;      /* the build may have looked for a file that is not there */
    uint64_t names, links; /* hashes of the whole tree's */
    struct timespec started;
} footprint;

/* Call it after the build, before anything of the tree is run. */
bool footprint_start(footprint *print, const char *root, hdx_error *error);
/* And this after a run. Where the file system keeps no times of access, it finds no file. */
bool footprint_finish(footprint *print, const char *root, hdx_error *error);
/* Whether a tree has the same files. An empty footprint matches none. */
bool footprint_matches(const footprint *print, const char *root, bool *same, hdx_error *error);
void footprint_free(footprint *print);

#endif
