/* Temporary folders. */
#ifndef BENCH_SUPPORT_SCRATCH_H
#define BENCH_SUPPORT_SCRATCH_H

#include "holedox.h"

/* Makes a folder under $TMPDIR, and gives its absolute path. */
char *scratch_new(hdx_error *error);
/* Removes it with all that it holds, and frees the path. Accepts NULL. */
void scratch_remove(char *path);
/* Removes a file, a link or a folder with all that it holds. Links are never followed. */
void remove_tree(const char *path);

#endif
