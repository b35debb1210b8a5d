/* Telling a program that is being rebuilt from one that failed, by the files that its command
 * names. What the program prints has no part in it. */
#ifndef BENCH_EXEC_REBUILD_H
#define BENCH_EXEC_REBUILD_H

#include <time.h>

#include "holedox.h"

typedef struct {
    char *path;
    bool is_program;
    struct timespec changed; /* its ctime, when it was last looked at */
} watched_file;

/* Starts as {0}. */
typedef struct {
    watched_file *files;
    size_t count, capacity;
} rebuild_watch;

typedef enum {
    REBUILD_NONE,
    REBUILD_DONE,      /* one of its programs was written or replaced about the time of the run */
    REBUILD_UNDER_WAY, /* one of its files is missing */
} rebuild_sign;

/* Notes the files that are there now. Call rebuild_watch_free() even after a failure. */
bool rebuild_watch_start(rebuild_watch *self, const char *command, hdx_error *error);
/* After a run that took so long. Each change is told once. */
rebuild_sign rebuild_watch_look(rebuild_watch *self, uint64_t run_ns);
void rebuild_watch_free(rebuild_watch *self);

#endif
