/* Walking through the puzzles of the files that a command was given. */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "cli/options.h"

typedef struct {
    const hdx_puzzle *puzzle; /* lasts until the visitor returns */
    const char *file;
    hdx_format format;
    uint64_t number; /* within the file, from 1 */
    uint64_t line;
} input_puzzle;

typedef bool input_visitor(void *data, const input_puzzle *input, hdx_error *error);

/* "-" is standard input, as is no file at all. Standard output is flushed before each wait for
 * input, so that a program at the other end of two pipes gets its answers. */
bool visit_inputs(char *const *files, size_t count, rule_option rule, input_visitor *visit,
                  void *data, hdx_error *error);

#endif
