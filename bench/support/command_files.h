/* The files that a shell command names: programs, scripts and data. Nothing is run. */
#ifndef BENCH_SUPPORT_COMMAND_FILES_H
#define BENCH_SUPPORT_COMMAND_FILES_H

#include <limits.h>

#include "holedox.h"

/* The program that a shell would start for a name without a slash. */
bool find_on_path(const char *name, char path[PATH_MAX]);

/* `name` is the word as the shell would expand it, and `path` a regular file that can be read. */
typedef bool file_visitor(void *data, const char *name, const char *path, hdx_error *error);

/* Visits each word that is a file or a program on PATH, also inside quotes and after '='. Files
 * that the command evidently writes are left out. One may be visited more than once. */
bool visit_command_files(const char *command, file_visitor *visit, void *data, hdx_error *error);

#endif
