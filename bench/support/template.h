/* Shell commands with placeholders, such as {seed}. Braces that name none stay as they are, and so
 * does ${NAME}, which is the shell's. */
#ifndef BENCH_SUPPORT_TEMPLATE_H
#define BENCH_SUPPORT_TEMPLATE_H

#include "holedox.h"

typedef struct {
    const char *name;
    const char *value;
    /* An absolute path, which stays one word whatever it holds and wherever it stands. At most
     * the first five may be. Any other value is put in as it is. */
    bool is_path;
} placeholder;

bool template_names(const char *command, const char *name);
/* The result is malloc'ed. */
char *template_fill(const char *command, const placeholder *values, size_t count, hdx_error *error);

#endif
