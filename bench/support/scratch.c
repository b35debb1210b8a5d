#include "bench/support/scratch.h"

#include <ftw.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "bench/support/shell.h"
#include "support/error.h"

enum {
    OPEN_FOLDERS = 16,
};

char *scratch_new(hdx_error *error)
{
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    char *pattern = command_of(error, "%s/holedox-XXXXXX", parent);
    char *path = pattern && mkdtemp(pattern) ? realpath(pattern, NULL) : NULL;
    if (pattern && !path)
        HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot make a folder in %s", parent);
    free(pattern);
    return path;
}

static int unlock_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)place;
    if (kind == FTW_D || kind == FTW_DNR)
        (void)chmod(path, status->st_mode | S_IRWXU);
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    (void)remove(path);
    return 0;
}

void remove_tree(const char *path)
{
    /* A build or a solver may leave read-only folders. */
    (void)nftw(path, unlock_entry, OPEN_FOLDERS, FTW_PHYS);
    (void)nftw(path, remove_entry, OPEN_FOLDERS, FTW_PHYS | FTW_DEPTH);
}

void scratch_remove(char *path)
{
    if (path)
        remove_tree(path);
    free(path);
}
