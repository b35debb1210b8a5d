/* What an output may replace: an earlier file of its own kind, unless the command reads it. Every
 * file is written through replacement.h, which asks here. */
#ifndef BENCH_SUPPORT_OUTPUT_GUARD_H
#define BENCH_SUPPORT_OUTPUT_GUARD_H

#include "bench/support/paths.h"
#include "holedox.h"

#define RESULTS_FORMAT "holedox-results"
#define HISTORY_FORMAT "holedox-history"
#define TUNING_FORMAT "holedox-tuning"

/* A new kind needs a row in output_guard.c. */
typedef enum {
    FILE_NEW, /* replaces nothing */
    FILE_RESULTS,
    FILE_TUNING,
    FILE_CERTIFICATES,
    FILE_HTML,
    FILE_SVG,
    FILE_PDF,
    FILE_PNG,
    FILE_PLOT_SCRIPT,
    FILE_PLOT_DATA,
    FILE_TIMINGS,
    FILE_HISTORY,
    FILE_CHECK_CSV,
    FILE_TAP,
    FILE_JUNIT,
    FILE_KIND_COUNT,
} file_kind;

/* Fails if `path` is standard input or one of the inputs, which may be any words, or is a file with
 * text of another kind. A device or a pipe passes, since it is not replaced. */
bool guard_output(const char *path, file_kind kind, char *const *inputs, size_t count,
                  hdx_error *error);

/* Whether it is a regular file whose start shows that kind. */
bool file_is_of_kind(const char *path, file_kind kind);

#endif
