/* The identity of the code behind each solver: the files that it came from, with their digests.
 * A list starts as {0}. */
#ifndef BENCH_RECORDS_CODE_H
#define BENCH_RECORDS_CODE_H

#include "holedox.h"
#include "support/digest.h"

typedef enum {
    CODE_HOLEDOX,
    CODE_PLUGIN,
    CODE_NAMED, /* by an external solver's command */
    CODE_KINDS,
} code_kind;

typedef struct {
    const char *solver; /* its label */
    code_kind kind;
    const char *name; /* as the user wrote it */
    const char *path; /* absolute */
    hdx_digest digest;
} code_file;

typedef struct {
    code_file *files;
    size_t count, capacity;
} code_list;

/* "holedox", "plugin", "file" */
const char *code_kind_name(code_kind kind);

bool digest_file(const char *path, hdx_digest *digest, hdx_error *error);
/* Copies it, as UTF-8. */
bool code_add(code_list *code, const code_file *file, hdx_error *error);
/* Adds this program and the plug-ins, as they are now. */
bool code_add_built(code_list *code, const char *solver, const char *const *plugins,
                    size_t plugin_count, hdx_error *error);
/* Adds the files that a shell command names, likewise. */
bool code_add_command(code_list *code, const char *solver, const char *command, hdx_error *error);
void code_free(code_list *code);

/* Reads it again. */
bool code_check_unchanged(const code_file *file, hdx_error *why);
bool code_covers(const code_list *code, const char *solver);
/* Whether the files behind a solver in `before` are the same in `now`, wherever they lie. `why`
 * names the first that is not. A list that does not cover the solver agrees with any. */
bool code_same(const code_list *before, const code_list *now, const char *solver, hdx_error *why);

#endif
