/* The file of a tuning: JSON Lines, only ever appended to. It starts as {0}. */
#ifndef BENCH_TUNE_JOURNAL_H
#define BENCH_TUNE_JOURNAL_H

#include "bench/records/output.h"

typedef struct {
    output_file file;
    bool saving;
    record_mode mode;
    json_t *earlier; /* the lines of runs that are yet to be replayed, in lists by their keys */
    json_t *session; /* to write before this process's first run */
    bool ended;      /* the file's last line is its end */
} journal;

/* Locks the file, and changes nothing. With NULL nothing is saved. Close it even after a failure.
 */
bool journal_open(journal *j, const char *path, record_mode mode, hdx_error *error);
/* Takes over `details`, which joins the header of `base`. A file that is resumed must have the same
 * header and code. */
bool journal_begin(journal *j, const experiment *base, json_t *details, hdx_error *error);
/* Gives the earliest saved run, not yet taken, that has the "stage", "setting", "puzzle" and
 * "round" of `wanted`; or NULL in *line. */
bool journal_take(journal *j, const json_t *wanted, json_t **line, hdx_error *error);
bool journal_add(journal *j, json_t *line, hdx_error *error);
/* Takes over the summary. Only now is an earlier file replaced. */
bool journal_finish(journal *j, json_t *outcome, hdx_error *error);
void journal_close(journal *j);

#endif
