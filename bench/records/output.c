#include "bench/records/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio_ext.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/error.h"

#define PARTIAL_SUFFIX ".partial"
#define IN_USE "another holedox is writing %s"

/* Workers do not inherit this kind of lock, so it ends with the harness. A file system without
 * locks is used all the same. */
static bool lock(FILE *file, const char *path, hdx_error *error)
{
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return fcntl(fileno(file), F_SETLK, &whole) == 0 || (errno != EACCES && errno != EAGAIN) ||
           HDX_FAIL(error, IN_USE, path);
}

static bool hold(earlier_file *earlier, const char *name, struct stat *status, hdx_error *error)
{
    if (lstat(earlier->path, status) != 0 || !S_ISREG(status->st_mode))
        return true;
    earlier->has_text = status->st_size > 0;
    earlier->file = fopen(earlier->path, "r+e");
    return earlier->file ? lock(earlier->file, name, error) : fail_to_write(name, error);
}

static bool is_older(const struct stat *a, const struct stat *b)
{
    return a->st_mtim.tv_sec != b->st_mtim.tv_sec ? a->st_mtim.tv_sec < b->st_mtim.tv_sec
                                                  : a->st_mtim.tv_nsec < b->st_mtim.tv_nsec;
}

bool output_open(output_file *file, const char *path, file_kind kind, record_mode mode,
                 hdx_error *error)
{
    *file = (output_file){.path = path, .kind = kind, .final.path = follow_links(path)};
    earlier_file *final = &file->final, *partial = &file->partial;
    if (strcmp(path, "-") == 0)
        return HDX_FAIL(error,
                        "results need a file, not standard output; for one named -, write ./-");
    if (!final->path)
        return fail_to_write(path, error);
    if (asprintf(&partial->path, "%s" PARTIAL_SUFFIX, final->path) < 0) {
        partial->path = NULL;
        return HDX_FAIL_MEMORY(error);
    }
    struct stat final_status, partial_status;
    if (!guard_output(path, kind, NULL, 0, error) ||
        (mode != RECORD_NEW && !guard_output(partial->path, kind, NULL, 0, error)) ||
        !hold(final, path, &final_status, error) ||
        (mode != RECORD_NEW && !hold(partial, partial->path, &partial_status, error)))
        return false;
    if (!final->has_text)
        return output_start(file, error);
    if (mode >= RECORD_RESUME) {
        /* It must not replace results that were made after it. */
        partial->has_text = partial->has_text && !is_older(&partial_status, &final_status);
        return true;
    }
    return (mode == RECORD_OVERWRITE ||
            HDX_FAIL(error, "%s already holds results; add --overwrite, or choose another name",
                     path)) &&
           output_start(file, error);
}

bool output_start(output_file *file, hdx_error *error)
{
    replacement *draft = &file->draft;
    /* The guard opens and closes the earlier file, which releases its lock. */
    if (!draft->out && !(replacement_start(draft, file->path, file->kind, error) &&
                         (!file->final.file || lock(file->final.file, file->path, error)) &&
                         (!draft->target || lock(draft->out, file->path, error))))
        return false;
    file->out = draft->out;
    return true;
}

bool output_append(output_file *file, const earlier_file *earlier, uint64_t size, hdx_error *error)
{
    struct stat status;
    file->out = earlier->file;
    file->saved = earlier->path;
    return (fstat(fileno(file->out), &status) == 0 &&
            ((uint64_t)status.st_size <= size || ftruncate(fileno(file->out), (off_t)size) == 0) &&
            fseeko(file->out, (off_t)size, SEEK_SET) == 0) ||
           fail_to_write(file->path, error);
}

bool output_publish(output_file *file, bool finished, hdx_error *error)
{
    const earlier_file *place = finished || !file->final.has_text ? &file->final : &file->partial;
    bool taken = false;
    if (!output_flush(file, error) ||
        !replacement_commit(&file->draft, place->path, place->file ? NULL : &taken, error))
        return false;
    if (taken)
        return HDX_FAIL(error, IN_USE, place->path);
    file->saved = file->draft.target ? place->path : NULL;
    return true;
}

bool output_finish(output_file *file, hdx_error *error)
{
    if (!output_flush(file, error))
        return false;
    if (file->saved != file->partial.path)
        return true;
    if (!replace_with(file->out, file->partial.path, file->final.path, error))
        return false;
    file->saved = file->final.path;
    return true;
}

void output_remove(output_file *file)
{
    if (file->saved && file->out == file->draft.out && unlink(file->saved) == 0)
        file->saved = NULL;
}

static void release(earlier_file *earlier)
{
    if (earlier->file)
        (void)fclose(earlier->file);
    free(earlier->path);
}

void output_close(output_file *file)
{
    replacement_close(&file->draft);
    release(&file->final);
    release(&file->partial);
}

bool output_check(output_file *file, hdx_error *error)
{
    if (!ferror(file->out))
        return true;
    __fpurge(file->out);
    return HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot write %s", file->path);
}

bool output_json(output_file *file, json_t *line, hdx_error *error)
{
    const bool dumped = line && json_dumpf(line, file->out, JSON_COMPACT) == 0;
    (void)fputs(dumped ? "\n" : "", file->out);
    json_decref(line);
    return output_check(file, error) && (dumped || HDX_FAIL_MEMORY(error));
}

bool output_flush(output_file *file, hdx_error *error)
{
    if (!ferror(file->out))
        (void)fflush(file->out);
    return output_check(file, error);
}
