/* A runner's temporary folder, in which runs write files without meeting each other's. */
#ifndef BENCH_EXEC_WORKSPACE_H
#define BENCH_EXEC_WORKSPACE_H

#include <limits.h>

#include "holedox.h"

#define WORKSPACE_OUTPUT "output" /* what the last solver printed, where that is kept */
#define WORKSPACE_TEMPORARY "tmp" /* the programs' $TMPDIR */

/* Starts as {0}. */
typedef struct {
    char *root;
    char *unpacked; /* the path of the instance that was last unpacked here, or NULL */
    /* Private. */
    char *home, *mirror;
    size_t links;
} workspace;

bool workspace_open(workspace *self, hdx_error *error);
/* Removes it. Accepts one that is not open. */
void workspace_close(workspace *self);
/* Gives `path`, the place of a file with a short name in it. */
const char *workspace_file(const char *root, const char *name, char path[PATH_MAX]);

/* Makes a folder in it, or empties it. */
bool workspace_clear(const workspace *self, const char *name, hdx_error *error);
/* A working directory with a link to each entry of the user's, so that relative paths lead where
 * they did, and with nothing that an earlier run made there. */
const char *workspace_mirror(workspace *self, hdx_error *error);

#endif
