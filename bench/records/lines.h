/* The lines of a results file, each written and read in one place. A function that returns JSON
 * gives NULL when memory runs out; one that reads adds to the experiment. */
#ifndef BENCH_RECORDS_LINES_H
#define BENCH_RECORDS_LINES_H

#include <jansson.h>

#include "bench/records/experiment.h"
#include "bench/support/output_guard.h"
#include "bench/support/scan.h"

#define NOT_RESULTS "this is not a results file; 'holedox bench --output FILE' makes one"

enum {
    /* Results keep the first version, which every release reads, unless they need a later one. */
    RESULTS_FIRST_VERSION = 1,
    RESULTS_VERSION = 2,
};

/* "exact", "legal" or a factor. */
json_t *promise_to_json(double promise);
bool promise_parse(const char *text, double *promise, hdx_error *error);

json_t *header_to_json(const experiment *e);
bool header_from_json(experiment *e, json_t *line, hdx_error *error);

/* The last session carries the controls. */
json_t *session_to_json(const experiment *e, size_t index);
bool session_from_json(experiment *e, json_t *line, hdx_error *error);

json_t *fault_to_json(const fault_record *fault);
bool fault_from_json(experiment *e, json_t *line, hdx_error *error);

/* `known`, unless NULL, is the evidence on its instance, which travels on a run's line whenever it
 * has changed. False means out of memory; a failed write stays in the stream's error flag. */
bool run_write_line(FILE *out, const problem *p, const run_record *run, const evidence *known);
bool run_from_json(experiment *e, json_t *line, hdx_error *error);
/* The run alone, without its improvements. Its texts are the line's. */
bool run_read(const problem *p, const json_t *line, run_record *run, hdx_error *error);

/* The same line as scan.h reads it, from `at` to `end`. */
scan_result run_scan(experiment *e, char *at, const char *end, hdx_error *error);

/* Members of a line. The error names the member. */
bool member_integer(const json_t *line, const char *key, uint64_t least, uint64_t most,
                    uint64_t *value, hdx_error *error);
bool member_u32(const json_t *line, const char *key, uint32_t *value, hdx_error *error);
bool member_text(const json_t *line, const char *key, const char **text, hdx_error *error);
bool member_real(const json_t *line, const char *key, double *value, hdx_error *error);
bool member_digest(const json_t *line, hdx_digest *digest, hdx_error *error);

/* The member `key` must number the lines of its type from 0. */
bool member_is_next(const json_t *line, const char *key, size_t next, hdx_error *error);
json_t *digest_to_json(hdx_digest digest);
/* Takes over both, and gives the list or NULL. */
json_t *append_to(json_t *list, json_t *item);

#endif
