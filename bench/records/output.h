/* A locked file that lines are appended to. It avoids stdio, whose buffers a forked worker could
 * write a second time. */
#ifndef BENCH_RECORDS_OUTPUT_H
#define BENCH_RECORDS_OUTPUT_H

#include <jansson.h>

#include "holedox.h"

enum {
    OUTPUT_BUFFER_BYTES = 1 << 16,
};

typedef struct {
    char *path;
    int fd;
    bool created;
    bool regular;
    uint64_t size; /* when it was opened */
    /* The errno of the first failed write. Nothing is written after it, so that only the last line
     * can be torn. */
    int failure;
    size_t used;
    char buffer[OUTPUT_BUFFER_BYTES];
} output_file;

/* Creates the file where there is none, and changes nothing in one that exists. */
bool output_open(output_file *file, const char *path, hdx_error *error);
bool output_truncate(output_file *file, uint64_t size, hdx_error *error);
bool output_text(output_file *file, const char *text, size_t length, hdx_error *error);
/* Writes a line and releases it. NULL is reported as a lack of memory. */
bool output_json(output_file *file, json_t *line, hdx_error *error);
bool output_flush(output_file *file, hdx_error *error);
bool output_close(output_file *file, hdx_error *error);

#endif
