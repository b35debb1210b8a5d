/* Cases from the user's files. */
#ifndef BENCH_CHECK_FILES_H
#define BENCH_CHECK_FILES_H

#include "bench/check/exhaustive.h"

typedef struct {
    char *path;
    bool in_folder; /* a member of a regression suite */
} case_file;

/* Starts as {0}. */
typedef struct {
    case_file *items;
    size_t count;
    size_t capacity;
} file_list;

/* Adds a file, or a folder's .poj, .grid and .jsonl files in the order of their names. */
bool files_add(file_list *list, const char *path, hdx_error *error);
void files_free(file_list *list);

/* "-" is standard input. POJ cases keep their stones as the file lists them. `rule`, unless NULL,
 * overrides the file's. *line is that of the case being visited. */
bool visit_file_cases(const char *path, const hdx_rule *rule, uint64_t *line, case_visitor *visit,
                      void *data, hdx_error *error);

#endif
