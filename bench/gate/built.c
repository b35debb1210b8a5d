/* Making sure that each copy runs a build of its own. Otherwise a program would pass against
 * itself.
 */
#include <elf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/gate/repository.h"
#include "bench/support/command_files.h"
#include "bench/support/shell.h"
#include "support/error.h"

#define LONG_AGO ((time_t)86400)

enum {
    SCRIPT_BYTES = 16 << 10,
};

typedef struct {
    const repository *repository;
    const build_copy *copy;
    size_t inside, outside, made;
    bool script_names_tree;      /* in so many letters, where $PWD may mean the copy */
    char stale_binary[PATH_MAX]; /* one that was there before the build */
} survey;

static bool is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* The rest of the path, if it lies in the folder. */
static const char *within(const char *folder, const char *path)
{
    const size_t size = strlen(folder);
    return strncmp(path, folder, size) == 0 && path[size] == '/' ? path + size + 1 : NULL;
}

static bool has_file(const char *folder, const char *name)
{
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX && is_regular(path);
}

/* As a side does, it takes `built` for the name of a file before it takes it for a command. */
static bool visit_built(const build_copy *copy, const char *built, file_visitor *visit, void *data,
                        hdx_error *error)
{
    const bool is_file = built[0] != '/' && has_file(copy->folder, built);
    char *text = is_file ? command_of(error, "%s/%s", copy->folder, built)
                         : command_of(error, "cd %w; %s", copy->folder, built);
    const bool ok = text && (is_file ? visit(data, text, text, error)
                                     : visit_command_files(text, visit, data, error));
    free(text);
    return ok;
}

static bool make_stale(void *root, const char *name, const char *path, hdx_error *error)
{
    (void)name;
    char real[PATH_MAX];
    const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = LONG_AGO}};
    return !realpath(path, real) || !within(root, real) ||
           utimensat(AT_FDCWD, real, times, 0) == 0 ||
           HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot prepare %s", real);
}

bool built_make_stale(const build_copy *copy, const char *built, hdx_error *error)
{
    return visit_built(copy, built, make_stale, copy->root, error);
}

/* As a string, which is empty if the file cannot be read. */
static void read_start(const char *path, char *text, size_t room)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t size = fd < 0 ? 0 : read(fd, text, room - 1);
    text[size > 0 ? size : 0] = '\0';
    if (fd >= 0)
        (void)close(fd);
}

static bool is_binary(const char *path)
{
    char magic[SELFMAG + 1];
    read_start(path, magic, sizeof magic);
    return strcmp(magic, ELFMAG) == 0;
}

static bool refuse_shared(const char *name, const char *real, hdx_error *error)
{
    return HDX_FAIL(error,
                    "'%s' leads to %s, outside the copy that is built, so every build would use "
                    "the same file; give a path within the tree, such as ./%s",
                    name, real, basename(name));
}

static bool is_users_own(const survey *self, const char *real)
{
    const char *rest = within(self->repository->top, real);
    return rest && has_file(self->copy->root, rest);
}

/* Whether the build wrote this program outside its copy, as `make install` does. */
static bool is_installed(const build_copy *copy, const char *real)
{
    struct stat status;
    const struct timespec started = copy->started;
    return started.tv_sec != 0 && !within(copy->root, real) && access(real, X_OK) == 0 &&
           stat(real, &status) == 0 &&
           (status.st_ctim.tv_sec > started.tv_sec ||
            (status.st_ctim.tv_sec == started.tv_sec && status.st_ctim.tv_nsec > started.tv_nsec));
}

static bool note_called(void *data, const char *name, const char *path, hdx_error *error)
{
    const survey *self = data;
    char real[PATH_MAX];
    if (!realpath(path, real) || access(real, X_OK) != 0)
        return true;
    const bool shared = within(self->repository->top, real)
                            ? name[0] == '/' && self->script_names_tree && is_users_own(self, real)
                            : path[0] == '/' && is_installed(self->copy, real);
    return !shared || refuse_shared(name, real, error);
}

/* A wrapper may start an installed program, or the user's own build by its absolute path. */
static bool check_script(survey *self, const char *path, hdx_error *error)
{
    char text[SCRIPT_BYTES];
    read_start(path, text, sizeof text);
    self->script_names_tree = strstr(text, self->repository->top) != NULL;
    return strncmp(text, "#!", 2) != 0 || visit_command_files(text, note_called, self, error);
}

/* An interpreter or a tool may lie outside. A file of which the copy has its own may not. */
static bool note_file(void *data, const char *name, const char *path, hdx_error *error)
{
    survey *self = data;
    const build_copy *copy = self->copy;
    char real[PATH_MAX], on_path[PATH_MAX];
    struct stat status;
    if (!realpath(path, real) || stat(real, &status) != 0)
        return true;
    /* After `timeout 5`, say, a bare name is looked for on PATH. */
    if (!strchr(name, '/') && access(real, X_OK) == 0 && find_on_path(name, on_path) &&
        !realpath(on_path, real))
        return true;
    if (within(copy->root, real)) {
        self->inside++;
        self->made += status.st_mtime != LONG_AGO;
        if (status.st_mtime == LONG_AGO && is_binary(real))
            (void)snprintf(self->stale_binary, PATH_MAX, "%s", within(copy->root, real));
        return check_script(self, real, error);
    }
    self->outside++;
    return !(has_file(copy->folder, basename(name)) || is_users_own(self, real) ||
             is_installed(copy, real)) ||
           refuse_shared(within(copy->root, name) ? basename(name) : name, real, error);
}

/* As in `java -cp . Main`. */
static bool names_folder(const build_copy *copy, const char *built)
{
    char **words = shell_split(built), path[PATH_MAX], real[PATH_MAX];
    bool found = false;
    for (size_t i = 1; words && words[i] && !found; i++)
        found = words[i][0] != '/' &&
                snprintf(path, sizeof path, "%s/%s/", copy->folder, words[i]) < PATH_MAX &&
                realpath(path, real) && (strcmp(real, copy->root) == 0 || within(copy->root, real));
    free(words);
    return found;
}

build_result built_check(const repository *r, const build_copy *copy, build_recipe recipe,
                         const char *title, hdx_error *error)
{
    survey found = {r, copy, .inside = 0};
    if (!visit_built(copy, recipe.built, note_file, &found, error))
        return BUILD_FAILED;
    if (found.inside == 0 && !names_folder(copy, recipe.built)) {
        if (found.outside == 0)
            HDX_FAIL(error, "'%s' names no file in the build of %s", recipe.built, title);
        else
            HDX_FAIL(error,
                     "'%s' names only files outside the copy of %s, so every build would run the "
                     "same; name the file that is built, by a path within the tree",
                     recipe.built, title);
        return found.outside > 0 && !strchr(recipe.built, ' ') ? BUILD_FAILED : BUILD_BROKEN;
    }
    if (!recipe.command || found.made > 0 || !found.stale_binary[0])
        return BUILD_DONE;
    HDX_FAIL(error, "'%s' did not make %.400s anew in the copy of %s, so that file may be stale",
             recipe.command, found.stale_binary, title);
    return BUILD_BROKEN;
}
