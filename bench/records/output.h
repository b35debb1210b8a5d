/* Where the lines of a results file go. They start as a draft, which gets its name once the
 * instances are in it, and are appended from then on. Until a benchmark that replaces earlier
 * results is finished, that name is FILE.partial. Whichever files are involved are locked. */
#ifndef BENCH_RECORDS_OUTPUT_H
#define BENCH_RECORDS_OUTPUT_H

#include <jansson.h>

#include "bench/records/results.h"
#include "bench/support/replacement.h"

typedef struct {
    char *path;
    FILE *file; /* NULL where there is none. Closing it would release the lock. */
    bool has_text;
} earlier_file;

typedef struct {
    const char *path; /* as it was given */
    file_kind kind;
    earlier_file final, partial;
    replacement draft;
    FILE *out;         /* opened after the supervisors are forked, so no child has its buffer */
    const char *saved; /* the path that the lines have, or NULL while they have none */
} output_file;

/* Changes nothing. Close it even after a failure. */
bool output_open(output_file *file, const char *path, file_kind kind, record_mode mode,
                 hdx_error *error);
/* Each sets `out`: to a new draft, or to an earlier file after its first `size` bytes. */
bool output_start(output_file *file, hdx_error *error);
bool output_append(output_file *file, const earlier_file *earlier, uint64_t size, hdx_error *error);
/* Gives a draft its name. */
bool output_publish(output_file *file, bool finished, hdx_error *error);
/* Puts a partial file in the place of the earlier results. */
bool output_finish(output_file *file, hdx_error *error);
/* Removes the file that was published. */
void output_remove(output_file *file);
void output_close(output_file *file);

/* Fails once any write has. Write nothing after that, so that only the last line can be torn. */
bool output_check(output_file *file, hdx_error *error);
/* Writes a line and releases it. NULL is reported as a lack of memory. */
bool output_json(output_file *file, json_t *line, hdx_error *error);
bool output_flush(output_file *file, hdx_error *error);

#endif
