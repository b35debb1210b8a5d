#include "bench/exec/rebuild.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/support/clock.h"
#include "bench/support/command_files.h"
#include "support/array.h"
#include "support/error.h"

/* Some file systems keep times to the second. */
#define SLACK_SECONDS 2

static bool add_file(void *data, const char *name, const char *path, hdx_error *error)
{
    (void)name;
    rebuild_watch *self = data;
    struct stat status;
    if (stat(path, &status) != 0)
        return true;
    if (!HDX_RESERVE(self->files, self->capacity, self->count + 1, error))
        return false;
    char *copy = strdup(path);
    if (!copy)
        return HDX_FAIL_MEMORY(error);
    self->files[self->count++] = (watched_file){copy, access(path, X_OK) == 0, status.st_ctim};
    return true;
}

bool rebuild_watch_start(rebuild_watch *self, const char *command, hdx_error *error)
{
    /* Expanding the command's words is not safe in threads. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    (void)pthread_mutex_lock(&lock);
    const bool ok = visit_command_files(command, add_file, self, error);
    (void)pthread_mutex_unlock(&lock);
    return ok;
}

/* A file that is no program may be a log or a counter, which the run itself has written. */
rebuild_sign rebuild_watch_look(rebuild_watch *self, uint64_t run_ns)
{
    const time_t since = time(NULL) - (time_t)(run_ns / NS_PER_SECOND) - SLACK_SECONDS;
    rebuild_sign sign = REBUILD_NONE;
    for (size_t i = 0; i < self->count; i++) {
        watched_file *file = &self->files[i];
        struct stat status;
        if (stat(file->path, &status) != 0)
            return REBUILD_UNDER_WAY;
        if (file->is_program && status.st_ctime >= since &&
            (status.st_ctim.tv_sec != file->changed.tv_sec ||
             status.st_ctim.tv_nsec != file->changed.tv_nsec))
            sign = REBUILD_DONE;
        file->changed = status.st_ctim;
    }
    return sign;
}

void rebuild_watch_free(rebuild_watch *self)
{
    for (size_t i = 0; i < self->count; i++)
        free(self->files[i].path);
    free(self->files);
    *self = (rebuild_watch){0};
}
