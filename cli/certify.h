/* The options of `solve` that give the argument for each answer: --certificate and --explain. */
#ifndef CLI_CERTIFY_H
#define CLI_CERTIFY_H

#include "bench/solve/pool.h"
#include "bench/support/replacement.h"
#include "cli/cli.h"

/* Starts as {0}. */
typedef struct {
    const char *path;
    bool explain;
    replacement file;
    bool found_fault; /* the checker rejected an answer */
} certifier;

/* The input is a certifier. */
extern const struct argp certify_parser;

static inline bool certify_is_wanted(const certifier *self)
{
    return self->path || self->explain;
}

/* `inputs` are the puzzle files, which the certificates must not replace. */
bool certify_begin(certifier *self, char *const *inputs, size_t count, hdx_error *error);
/* For each puzzle in order, after its answer is printed. `remark` gets what a user should be told
 * of this puzzle, or an empty message. */
bool certify_puzzle(certifier *self, const solve_task *task, hdx_error *remark, hdx_error *error);
/* Call it even after a failure, with `ok` false: an earlier file then stays as it was. It gives
 * whether all went well. */
bool certify_end(certifier *self, bool ok, hdx_error *error);

#endif
