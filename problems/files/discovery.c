#include "problems/files/discovery.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/exec/runner.h"
#include "bench/records/results.h"
#include "bench/support/document.h"
#include "bench/support/escape.h"
#include "bench/support/shell.h"
#include "bench/support/template.h"
#include "problems/files/tools.h"
#include "problems/files/unpack.h"
#include "support/error.h"

#define GLOB_SEPARATORS " \t,"

enum {
    PREVIEW_BYTES = 400,
    PREVIEW_LINES = 5,
};

static const char *const answer_suffixes[] = {".ans", ".out", ".ANS", ".OUT", NULL};

typedef struct {
    const file_problem *problem;
    const instance_request *request;
    instance_visitor *visit;
    void *data;
    char *home;     /* the working directory */
    runner *helper; /* started once it is needed */
    json_t *ids;    /* a set, since a file may be named twice */
    size_t seen, visited;
} discovery;

static bool ends_with(const char *name, const char *suffix)
{
    const size_t size = strlen(name), tail = strlen(suffix);
    return size >= tail && strcmp(name + size - tail, suffix) == 0;
}

static bool uses_answer_files(const file_problem *p)
{
    return p->convention->has_answer_files || (p->checker && template_names(p->checker, "answer"));
}

static bool is_answer_file(const file_problem *p, const char *name)
{
    for (const char *const *suffix = answer_suffixes; *suffix; suffix++)
        if (uses_answer_files(p) && ends_with(name, *suffix))
            return true;
    return false;
}

static bool find_answer_file(file_instance *file, hdx_error *error)
{
    const char *dot = strrchr(basename(file->path), '.');
    const int stem = (int)(dot ? (size_t)(dot - file->path) : strlen(file->path));
    for (const char *const *suffix = answer_suffixes; *suffix; suffix++) {
        char *path;
        struct stat status;
        if (asprintf(&path, "%.*s%s", stem, file->path, *suffix) < 0)
            return HDX_FAIL_MEMORY(error);
        if (lstat(path, &status) == 0) {
            file->answer_path = path;
            return true;
        }
        free(path);
    }
    return true;
}

static bool take_preview(file_instance *file, const char *plain, hdx_error *error)
{
    char text[PREVIEW_BYTES + 1];
    const int fd = open(plain, O_RDONLY | O_CLOEXEC);
    const ssize_t size = fd < 0 ? -1 : read(fd, text, PREVIEW_BYTES);
    const bool ok = size >= 0 || HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot read %s", file->id);
    if (fd >= 0)
        (void)close(fd);
    if (size <= 0 || memchr(text, '\0', (size_t)size))
        return ok;
    size_t kept = 0;
    for (size_t i = 0, lines = 0; i < (size_t)size && (lines += text[i] == '\n') < PREVIEW_LINES;
         i++)
        if (text[i] != '\r')
            text[kept++] = text[i];
    text[kept] = '\0';
    return (file->preview = escaped_copy(escape_utf8, text)) || HDX_FAIL_MEMORY(error);
}

static bool examine(discovery *self, file_instance *file, hdx_error *error)
{
    const file_problem *p = self->problem;
    char room[PATH_MAX];
    if (access(file->path, R_OK) != 0)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot read %s", file->id);
    if ((p->features || needs_unpacking(p, file)) && !self->helper &&
        !(self->helper = tools_start_runner(p, error)))
        return false;
    const char *plain = NULL;
    return (!uses_answer_files(p) || find_answer_file(file, error)) &&
           file_instance_identify(file, error) &&
           (plain = unpack_instance(p, self->helper, file, room, error)) &&
           take_preview(file, plain, error) &&
           (!p->convention->inspect || p->convention->inspect(p, file, plain, error)) &&
           (!p->features || tools_add_features(p, self->helper, file, plain, error));
}

/* The id and the family may be any bytes. */
static bool take_file(discovery *self, const char *path, const char *id, const char *family,
                      hdx_error *error)
{
    while (strncmp(id, "./", 2) == 0)
        id += 1 + strspn(id + 1, "/");
    file_instance file = {.id = escaped_copy(escape_utf8, id),
                          .path = command_of(error, "%s%s%s", *path == '/' ? "" : self->home,
                                             *path == '/' ? "" : "/", path),
                          .family = escaped_copy(escape_utf8, family),
                          .feature_seconds = NAN};
    bool ok = (file.id && file.path && file.family) || HDX_FAIL_MEMORY(error);
    self->seen++;
    if (ok && (!self->request->id || strcmp(self->request->id, file.id) == 0) &&
        !json_object_get(self->ids, file.id)) {
        self->visited++;
        ok =
            (json_object_set_new(self->ids, file.id, json_true()) == 0 || HDX_FAIL_MEMORY(error)) &&
            examine(self, &file, error) && self->visit(self->data, &file, error);
    }
    file_instance_clear(&file);
    return ok;
}

static bool matches_globs(const file_problem *p, const char *name)
{
    char glob[NAME_MAX + 1], plain[NAME_MAX + 1];
    size_t stem;
    (void)unpacker_of(p, name, &stem);
    (void)snprintf(plain, sizeof plain, "%.*s", (int)stem, name);
    for (const char *at = p->files; at && *(at += strspn(at, GLOB_SEPARATORS));
         at += strcspn(at, GLOB_SEPARATORS)) {
        (void)snprintf(glob, sizeof glob, "%.*s", (int)strcspn(at, GLOB_SEPARATORS), at);
        if (fnmatch(glob, plain, FNM_CASEFOLD) == 0 || fnmatch(glob, name, FNM_CASEFOLD) == 0)
            return true;
    }
    return !p->files;
}

/* What holedox itself keeps in a folder of instances is none of them. */
static bool is_instance(const discovery *self, const FTSENT *entry)
{
    const char *output = self->request->output, *name = entry->fts_name;
    return matches_globs(self->problem, name) && !is_answer_file(self->problem, name) &&
           !(output && is_same_file(output, entry->fts_path)) &&
           !path_holds_results(entry->fts_path) && strcmp(name, self->problem->base.name) != 0;
}

/* The last part of a folder's real path. It is malloc'ed. */
static char *folder_name(const char *path, size_t size)
{
    char *typed = size ? strndup(path, size) : strdup(*path == '/' ? "/" : ".");
    char *real = typed ? realpath(typed, NULL) : NULL;
    char *name = real ? strdup(real[1] ? basename(real) : real) : NULL;
    free(typed);
    free(real);
    return name;
}

/* Its family is its subfolder of the folder that was named, or else the folder that it is in. */
static bool take_entry(discovery *self, const char *path, size_t root_size, hdx_error *error)
{
    const char *slash = strrchr(path, '/'),
               *below = path + root_size + strspn(path + root_size, "/");
    char *family = slash && slash > below ? strndup(below, (size_t)(slash - below))
                                          : folder_name(path, slash ? (size_t)(slash - path) : 0);
    const bool ok = family ? take_file(self, path, path, family, error) : HDX_FAIL_MEMORY(error);
    free(family);
    return ok;
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

static bool take_folder(discovery *self, char *path, hdx_error *error)
{
    FTS *tree = fts_open((char *[]){path, NULL}, FTS_LOGICAL, by_name);
    const size_t before = self->seen;
    bool ok = tree || HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot read %s", path);
    for (FTSENT *entry; ok && (entry = fts_read(tree));) {
        const int kind = entry->fts_info;
        if (entry->fts_level > 0 &&
            (entry->fts_name[0] == '.' || ends_with(entry->fts_name, ".shards"))) {
            (void)fts_set(tree, entry, FTS_SKIP);
        } else if (kind == FTS_DNR || kind == FTS_ERR ||
                   ((kind == FTS_NS || kind == FTS_SLNONE) &&
                    matches_globs(self->problem, entry->fts_name))) {
            errno = kind == FTS_SLNONE ? ENOENT : entry->fts_errno;
            ok = HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot read %s", entry->fts_path);
        } else if (kind == FTS_F && is_instance(self, entry)) {
            ok = take_entry(self, entry->fts_path, strlen(path), error);
        }
    }
    if (tree)
        (void)fts_close(tree);
    const char *files = self->problem->files;
    return ok && (self->seen > before ||
                  HDX_FAIL(error, "the folder %s has no %s%s", path,
                           files ? "file that matches " : "files", files ? files : ""));
}

static bool take_results(discovery *self, const char *path, hdx_error *error)
{
    experiment e;
    if (!results_load(&e, path, error))
        return false;
    bool ok = problem_check_runnable(e.problem, path, error);
    for (size_t i = 0; ok && i < e.instance_count; i++) {
        instance_buffer buffer;
        const file_instance *file = experiment_instance(&e, i, &buffer);
        ok = ((e.problem->type == &file_type && file->path) ||
              HDX_FAIL(error, "%s has results on %s, and names no files", path, e.problem->name)) &&
             file_instance_unchanged(file, true, error) &&
             take_file(self, file->path, file->id, file->family ? file->family : "", error);
    }
    experiment_free(&e);
    return ok;
}

static bool take_path(discovery *self, char *path, hdx_error *error)
{
    struct stat status = {0};
    if (strcmp(path, "-") != 0 && stat(path, &status) != 0)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot open %s", path);
    if (S_ISDIR(status.st_mode))
        return take_folder(self, path, error);
    if (!S_ISREG(status.st_mode))
        return HDX_FAIL(
            error, "an instance is read many times, so it must be a plain file, unlike %s", path);
    if (path_holds_results(path))
        return take_results(self, path, error);
    return is_answer_file(self->problem, path) || take_entry(self, path, strlen(path), error);
}

bool files_load(const problem *p, const instance_request *request, instance_visitor *visit,
                void *data, hdx_error *error)
{
    static char no_file[] = "(no file)";
    discovery self = {as_file_problem(p), request, visit, data, .home = NULL};
    if (request->count == 0 &&
        (self.problem->files || self.problem->convention->read || self.problem->features))
        return HDX_FAIL(error, "the problem %s needs instances: name their files or folders",
                        p->name);
    if (request->count == 0)
        return visit(data, &(file_instance){.id = no_file, .feature_seconds = NAN}, error);
    self.ids = json_object();
    bool ok = (self.home = getcwd(NULL, 0)) ||
              HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot find the working directory");
    for (size_t i = 0; ok && i < request->count; i++)
        ok = take_path(&self, request->paths[i], error);
    runner_stop(self.helper);
    free(self.home);
    json_decref(self.ids);
    return ok &&
           (self.seen > 0 || HDX_FAIL(error, "only answer files are named, and no instance")) &&
           (self.visited > 0 ||
            HDX_FAIL(error, "--id matches no instance; the input has %zu", self.seen));
}
