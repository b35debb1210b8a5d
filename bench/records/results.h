/* Results files: an experiment as JSON Lines, only ever appended to. docs/results-format.md
 * describes the lines. */
#ifndef BENCH_RECORDS_RESULTS_H
#define BENCH_RECORDS_RESULTS_H

#include "bench/records/experiment.h"

/* Reading. `e` need not be initialised, and holds nothing after a failure. A last line that was
 * cut short is dropped, and the experiment is then not `finished`. "-" is standard input. */
bool results_load(experiment *e, const char *path, hdx_error *error);
/* Of the metrics only the times and nodes, which saves memory. */
bool results_load_lean(experiment *e, const char *path, hdx_error *error);
/* Only the settings, solvers and first sessions, which is quick. */
bool results_load_head(experiment *e, const char *path, hdx_error *error);
/* `name` is for messages. For text, use fmemopen(). */
bool results_read(experiment *e, FILE *in, const char *name, hdx_error *error);

/* Whether its first line names the format. A pipe cannot be looked at in advance. */
bool holds_results(int fd);
bool path_holds_results(const char *path);

/* Adds to an experiment and to its file in one step, so that the two cannot differ. */
typedef struct recorder recorder;

typedef enum {
    RECORD_NEW,           /* refuses a file that has anything in it */
    RECORD_OVERWRITE,     /* replaces earlier results once finished, but no other kind of file */
    RECORD_RESUME,        /* goes on with the file, or starts it where there is none */
    RECORD_RESUME_MIXING, /* even if the code behind a solver has changed */
} record_mode;

/* Opens and locks the file, changing nothing in it, so that a bad path is found before any work.
 * The path stays the caller's; with NULL, records are kept in memory alone. */
recorder *recorder_open(const char *path, record_mode mode, hdx_error *error);
/* Writes all that `e` holds; it must outlive the recorder. When resuming, `e` has its solvers,
 * instances and this session, and no runs but those it inherited: a file of another experiment or
 * shard is refused, and otherwise its sessions, runs and faults are put into `e`. */
bool recorder_begin(recorder *r, experiment *e, hdx_error *error);
/* Runs are buffered: flush before waiting for more. Faults are flushed at once. */
bool recorder_add_run(recorder *r, const run_record *run, hdx_error *error);
bool recorder_add_fault(recorder *r, const fault_record *fault, hdx_error *error);
bool recorder_flush(recorder *r, hdx_error *error);
/* Marks the experiment finished. Only now are earlier results replaced. */
bool recorder_finish(recorder *r, hdx_error *error);
/* The file that has the runs so far: the output, or FILE.partial while earlier results are still
 * there. NULL if there is none. */
const char *recorder_saved_as(const recorder *r);
/* Removes that file, unless it was resumed. */
void recorder_discard(recorder *r);
/* Flushes and frees; accepts NULL. */
bool recorder_close(recorder *r, hdx_error *error);

#endif
