/* The one way to write a file: a draft in the same folder, which takes the file's name once it is
 * on the disk. Whatever stops the program, the name holds all of the old text or all of the new. */
#ifndef BENCH_SUPPORT_REPLACEMENT_H
#define BENCH_SUPPORT_REPLACEMENT_H

#include "bench/support/output_guard.h"

typedef struct {
    FILE *out;
    const char *path; /* as it was given, for messages */
    char *target;     /* with links followed; NULL for a device or a pipe, which has no draft */
    char *draft;      /* its name, while it has one of its own */
} replacement;

/* Changes nothing yet, and fails where the path holds a file of another kind. `path` stays the
 * caller's. Close it even after a failure. */
bool replacement_start(replacement *r, const char *path, file_kind kind, hdx_error *error);
/* Gives the draft the name `to`, which is `r->target` or beside it; `out` stays open. If `taken`
 * is not NULL, a file of that name is kept, and *taken says whether there was one. */
bool replacement_commit(replacement *r, const char *to, bool *taken, hdx_error *error);
/* Removes a draft that was not committed. It accepts {0}. */
void replacement_close(replacement *r);

/* The last step of a commit, for a draft that has kept a name: `file` is open on `from`. */
bool replace_with(FILE *file, const char *from, const char *to, hdx_error *error);
/* Fails for errno's reason: a bad path is the user's fault, and the rest the system's. */
bool fail_to_write(const char *path, hdx_error *error);

#endif
