#include "bench/support/paths.h"

#include <errno.h>
#include <limits.h>
#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40,
};

char *path_beside(const char *path, const char *name)
{
    char *joined;
    const int folder = name[0] == '/' ? 0 : (int)(basename(path) - path);
    return asprintf(&joined, "%.*s%s", folder, path, name) < 0 ? NULL : joined;
}

bool is_in_proc(const char *path)
{
    char *folder = path_beside(path, ".");
    struct statfs system;
    const bool found = folder && statfs(folder, &system) == 0 && system.f_type == PROC_SUPER_MAGIC;
    free(folder);
    return found;
}

char *follow_links(const char *path)
{
    char *now = strdup(path);
    for (int links = 0; now && links < MOST_LINKS; links++) {
        char next[PATH_MAX] = {0};
        if (readlink(now, next, sizeof next - 1) < 0 || is_in_proc(now))
            return now;
        char *link = now;
        now = path_beside(link, next);
        free(link);
    }
    errno = now ? ELOOP : ENOMEM;
    free(now);
    return NULL;
}

bool is_same_file(const char *input, const char *path)
{
    struct stat file, status;
    const int failed = strcmp(input, "-") ? stat(input, &status) : fstat(STDIN_FILENO, &status);
    return !failed && stat(path, &file) == 0 && status.st_dev == file.st_dev &&
           status.st_ino == file.st_ino;
}
