#include "bench/records/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/array.h"
#include "support/error.h"

static bool fail_to_write(const char *path, hdx_error *error)
{
    const bool bad_path = errno == ENOENT || errno == ENOTDIR || errno == EISDIR ||
                          errno == EACCES || errno == ENAMETOOLONG;
    return HDX_FAIL_ERRNO(error, bad_path ? HDX_ERROR_INPUT : HDX_ERROR_SYSTEM, "cannot write %s",
                          path);
}

static bool claim(output_file *file, const char *path, hdx_error *error)
{
    /* Workers do not inherit this kind of lock, so it ends with the harness. A file system without
     * locks is used all the same. */
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    struct stat status;
    if (fstat(file->fd, &status) != 0)
        return fail_to_write(path, error);
    file->regular = S_ISREG(status.st_mode);
    file->size = file->regular ? (uint64_t)status.st_size : 0;
    if (file->regular && fcntl(file->fd, F_SETLK, &lock) != 0 &&
        (errno == EACCES || errno == EAGAIN))
        return HDX_FAIL(error, "another holedox is writing %s", path);
    file->path = strdup(path);
    return file->path || HDX_FAIL_MEMORY(error);
}

bool output_open(output_file *file, const char *path, hdx_error *error)
{
    const int flags = O_WRONLY | O_APPEND | O_CLOEXEC | O_CREAT;
    *file = (output_file){.fd = open(path, flags | O_EXCL, 0666)};
    file->created = file->fd >= 0;
    if (!file->created && errno == EEXIST)
        file->fd = open(path, flags, 0666);
    if (file->fd < 0)
        return fail_to_write(path, error);
    if (claim(file, path, error))
        return true;
    (void)close(file->fd);
    return false;
}

bool output_truncate(output_file *file, uint64_t size, hdx_error *error)
{
    return size >= file->size || ftruncate(file->fd, (off_t)size) == 0 ||
           fail_to_write(file->path, error);
}

static void drain(output_file *file)
{
    for (size_t done = 0; done < file->used && !file->failure;) {
        const ssize_t written = write(file->fd, file->buffer + done, file->used - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            file->failure = errno;
    }
    file->used = 0;
}

static int append(const char *text, size_t length, void *data)
{
    output_file *file = data;
    for (size_t done = 0; done < length;) {
        if (file->used == sizeof file->buffer)
            drain(file);
        const size_t part = HDX_MIN(length - done, sizeof file->buffer - file->used);
        memcpy(file->buffer + file->used, text + done, part);
        file->used += part;
        done += part;
    }
    return file->failure;
}

static bool check(const output_file *file, hdx_error *error)
{
    if (!file->failure)
        return true;
    errno = file->failure;
    return HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot write %s", file->path);
}

bool output_text(output_file *file, const char *text, size_t length, hdx_error *error)
{
    (void)append(text, length, file);
    return check(file, error);
}

bool output_json(output_file *file, json_t *line, hdx_error *error)
{
    if (!line)
        return HDX_FAIL_MEMORY(error);
    if (json_dump_callback(line, append, file, JSON_COMPACT) != 0 && !file->failure)
        file->failure = ENOMEM;
    json_decref(line);
    return output_text(file, "\n", 1, error);
}

bool output_flush(output_file *file, hdx_error *error)
{
    drain(file);
    return check(file, error);
}

bool output_close(output_file *file, hdx_error *error)
{
    drain(file);
    if (close(file->fd) != 0 && !file->failure)
        file->failure = errno;
    const bool ok = check(file, error);
    free(file->path);
    return ok;
}
