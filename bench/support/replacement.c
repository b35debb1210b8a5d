#include "bench/support/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/error.h"

enum {
    NEW_FILE_MODE = 0666,
};

bool fail_to_write(const char *path, hdx_error *error)
{
    const bool bad_path = errno == ENOENT || errno == ENOTDIR || errno == EISDIR ||
                          errno == EACCES || errno == ENAMETOOLONG || errno == ELOOP;
    return HDX_FAIL_ERRNO(error, bad_path ? HDX_ERROR_INPUT : HDX_ERROR_SYSTEM, "cannot write %s",
                          path);
}

/* One of our own descriptors is shared, so that what else goes to it keeps its place. */
static int open_in_place(const char *path, const struct stat *file)
{
    struct stat ours;
    const long fd = is_in_proc(path) ? strtol(basename(path), NULL, 10) : -1;
    if (fd < 0 || fd > INT_MAX || fstat((int)fd, &ours) != 0 || ours.st_dev != file->st_dev ||
        ours.st_ino != file->st_ino)
        return open(path, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
    (void)fflush(stdout);
    return fcntl((int)fd, F_DUPFD_CLOEXEC, 0);
}

/* Links the nameless file `fd` under a free name, or with -1 creates one. Gives its descriptor. */
static int name_draft(replacement *r, int fd)
{
    char open_file[32], name[48];
    (void)snprintf(open_file, sizeof open_file, "/proc/self/fd/%d", fd);
    for (unsigned attempt = 0;; attempt++) {
        (void)snprintf(name, sizeof name, ".holedox-%ld-%u", (long)getpid(), attempt);
        if (!(r->draft = path_beside(r->target, name)))
            return -1;
        const int made =
            fd < 0 ? open(r->draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE)
                   : linkat(AT_FDCWD, open_file, AT_FDCWD, r->draft, AT_SYMLINK_FOLLOW);
        if (made >= 0)
            return fd < 0 ? made : fd;
        const int cause = errno;
        free(r->draft);
        r->draft = NULL;
        if ((errno = cause) != EEXIST)
            return -1;
    }
}

/* Where the file system allows, a draft has no name, so that not even SIGKILL leaves it behind. */
static int open_draft(replacement *r, const struct stat *old)
{
    char *folder = access("/proc/self/fd", X_OK) == 0 ? path_beside(r->target, ".") : NULL;
    int fd = folder ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE) : -1;
    free(folder);
    if (fd < 0)
        fd = name_draft(r, -1);
    /* Only root may give a file away, and some file systems have no modes. */
    if (fd >= 0 && old) {
        const bool same_group =
            fchown(fd, old->st_uid, old->st_gid) == 0 || fchown(fd, (uid_t)-1, old->st_gid) == 0;
        (void)fchmod(fd, old->st_mode & (same_group ? ACCESSPERMS : S_IRWXU | S_IRWXO));
    }
    return fd;
}

bool replacement_start(replacement *r, const char *path, file_kind kind, hdx_error *error)
{
    *r = (replacement){.path = path};
    if (!guard_output(path, kind, NULL, 0, error))
        return false;
    r->target = follow_links(path);
    struct stat old;
    const bool exists = r->target && stat(r->target, &old) == 0;
    if (exists ? access(r->target, W_OK) != 0 : errno != ENOENT || !r->target || !path[0])
        return fail_to_write(path, error);
    const bool is_file = !exists || (S_ISREG(old.st_mode) && !is_in_proc(r->target));
    int fd = is_file ? open_draft(r, exists ? &old : NULL) : -1;
    const bool folder_is_closed = is_file && exists && fd < 0 && errno == EACCES;
    if (folder_is_closed && old.st_size > 0)
        return HDX_FAIL(error, "cannot replace %s safely, since its folder cannot be written",
                        path);
    if (!is_file || folder_is_closed) {
        fd = open_in_place(r->target, &old);
        free(r->target);
        r->target = NULL;
    }
    if (fd >= 0 && (r->out = fdopen(fd, "w")))
        return true;
    (void)fail_to_write(path, error);
    if (fd >= 0)
        (void)close(fd);
    return false;
}

static bool reaches_disk(FILE *file)
{
    return !ferror(file) && fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
}

bool replace_with(FILE *file, const char *from, const char *to, hdx_error *error)
{
    return (reaches_disk(file) && rename(from, to) == 0) || fail_to_write(to, error);
}

/* Not every file system can refuse in the same step. */
static int rename_unless_taken(const char *from, const char *to)
{
    const int result = renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE);
    if (result == 0 || errno == EEXIST)
        return result;
    if (access(to, F_OK) != 0)
        return rename(from, to);
    errno = EEXIST;
    return -1;
}

bool replacement_commit(replacement *r, const char *to, bool *taken, hdx_error *error)
{
    if (taken)
        *taken = false;
    if (!reaches_disk(r->out) || (r->target && !r->draft && name_draft(r, fileno(r->out)) < 0))
        return fail_to_write(r->path, error);
    if (r->target && (taken ? rename_unless_taken : rename)(r->draft, to) != 0)
        return (taken && (*taken = errno == EEXIST)) || fail_to_write(r->path, error);
    free(r->draft);
    r->draft = NULL;
    return true;
}

void replacement_close(replacement *r)
{
    if (r->out)
        (void)fclose(r->out);
    if (r->draft)
        (void)unlink(r->draft);
    free(r->draft);
    free(r->target);
    *r = (replacement){0};
}
