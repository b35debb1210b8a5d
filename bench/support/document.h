/* Text that is put together in memory and then saved, so that a failure on the way costs no
 * earlier file. A document starts as {0}. */
#ifndef BENCH_SUPPORT_DOCUMENT_H
#define BENCH_SUPPORT_DOCUMENT_H

#include "bench/support/output_guard.h"

typedef struct {
    FILE *out;
    char *text; /* with `size`, valid once finished */
    size_t size;
} document;

/* The document must stay at its address until it is finished. */
bool document_start(document *d, hdx_error *error);
/* Closes `out`, and fails if a write to it did. */
bool document_finish(document *d, hdx_error *error);
/* Finishes it if need be, and replaces the file, as replacement.h says. "-" is standard output. */
bool document_save(document *d, const char *path, file_kind kind, hdx_error *error);
/* For a command to call before any work: finds a bad path, and one that guard_output() refuses.
 * It creates nothing, and accepts NULL for an output that is not wanted. */
bool check_can_save(const char *path, file_kind kind, char *const *inputs, size_t count,
                    hdx_error *error);
/* Adds all that is left of a stream. `name` is for messages. */
bool document_read(document *d, FILE *in, const char *name, hdx_error *error);
void document_free(document *d);

#endif
