#include "bench/exec/workspace.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/support/scratch.h"
#include "support/error.h"

const char *workspace_file(const char *root, const char *name, char path[PATH_MAX])
{
    return snprintf(path, PATH_MAX, "%s/%s", root, name) < PATH_MAX ? path : "";
}

/* A folder is dated to 1970 once it is as it should be, so that one look shows any change. */
static bool mark_clean(const char *folder, hdx_error *error)
{
    return utimensat(AT_FDCWD, folder, (struct timespec[2]){{0}}, 0) == 0 ||
           HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot prepare %s", folder);
}

static bool is_clean(const char *folder)
{
    struct stat status;
    return lstat(folder, &status) == 0 && status.st_mtime == 0;
}

bool workspace_clear(const workspace *self, const char *name, hdx_error *error)
{
    char room[PATH_MAX];
    const char *folder = workspace_file(self->root, name, room);
    if (is_clean(folder))
        return true;
    remove_tree(folder);
    (void)mkdir(folder, S_IRWXU);
    return mark_clean(folder, error);
}

bool workspace_open(workspace *self, hdx_error *error)
{
    self->root = scratch_new(error);
    return self->root && workspace_clear(self, WORKSPACE_TEMPORARY, error);
}

void workspace_close(workspace *self)
{
    scratch_remove(self->root);
    free(self->unpacked);
    free(self->home);
    free(self->mirror);
    *self = (workspace){0};
}

static bool is_dot(const char *name)
{
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

/* `mirror` is the mirror's root followed by `real`. A name that is taken stays as it is. */
static bool link_entries(const char *mirror, const char *real, size_t *links, hdx_error *error)
{
    DIR *folder = opendir(*real ? real : "/");
    bool ok = true;
    *links = 0;
    for (const struct dirent *entry; ok && folder && (entry = readdir(folder));) {
        char target[PATH_MAX], link[PATH_MAX];
        if (is_dot(entry->d_name))
            continue;
        ok = symlink(workspace_file(real, entry->d_name, target),
                     workspace_file(mirror, entry->d_name, link)) == 0 ||
             errno == EEXIST ||
             HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot prepare %s", mirror);
        ++*links;
    }
    if (folder)
        (void)closedir(folder);
    return ok;
}

/* The folders above are mirrored too, for paths that start with "..". */
static bool make_mirror(workspace *self, hdx_error *error)
{
    if (!(self->home = getcwd(NULL, 0)))
        return HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot find the working directory");
    self->home[strcmp(self->home, "/") == 0 ? 0 : strlen(self->home)] = '\0';
    char *path;
    if (asprintf(&path, "%s/work%s", self->root, self->home) < 0)
        return HDX_FAIL_MEMORY(error);
    self->mirror = path;
    char *real = path + strlen(path) - strlen(self->home);
    for (char *end = real;; end = strchrnul(end + 1, '/')) {
        const char next = *end;
        *end = '\0';
        (void)unlink(path);
        const bool ok = mkdir(path, S_IRWXU) == 0
                            ? link_entries(path, real, &self->links, error)
                            : HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot prepare %s", path);
        *end = next;
        if (!ok || !next)
            return ok;
    }
}

static bool is_own_link(const workspace *self, const char *path, const char *name)
{
    char target[PATH_MAX], wanted[PATH_MAX];
    const ssize_t size = readlink(path, target, sizeof target - 1);
    target[size > 0 ? size : 0] = '\0';
    return size > 0 && strcmp(target, workspace_file(self->home, name, wanted)) == 0;
}

static bool restore_mirror(workspace *self, hdx_error *error)
{
    size_t links = 0;
    (void)mkdir(self->mirror, S_IRWXU);
    DIR *folder = opendir(self->mirror);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        char room[PATH_MAX];
        const char *path = workspace_file(self->mirror, entry->d_name, room);
        if (is_own_link(self, path, entry->d_name))
            links++;
        else if (!is_dot(entry->d_name))
            remove_tree(path);
    }
    if (folder)
        (void)closedir(folder);
    return links == self->links || link_entries(self->mirror, self->home, &self->links, error);
}

const char *workspace_mirror(workspace *self, hdx_error *error)
{
    if (self->mirror && is_clean(self->mirror))
        return self->mirror;
    const bool ok = self->mirror ? restore_mirror(self, error) : make_mirror(self, error);
    return ok && mark_clean(self->mirror, error) ? self->mirror : NULL;
}
