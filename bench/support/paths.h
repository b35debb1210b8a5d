/* Which file a path stands for. */
#ifndef BENCH_SUPPORT_PATHS_H
#define BENCH_SUPPORT_PATHS_H

#include <stdbool.h>

/* The malloc'ed path of `name` in the folder of `path`. */
char *path_beside(const char *path, const char *name);
/* A link in /proc, as /dev/stdout leads to, stands for a file that is open, and not for a name. */
bool is_in_proc(const char *path);
/* The malloc'ed name of the file that `path` leads to, which need not exist; or NULL and errno. */
char *follow_links(const char *path);
/* Whether an input, where "-" is standard input, is the file at `path` by any name. */
bool is_same_file(const char *input, const char *path);

#endif
