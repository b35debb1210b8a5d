#include "bench/records/code.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "bench/support/command_files.h"
#include "bench/support/escape.h"
#include "support/array.h"
#include "support/error.h"

const char *code_kind_name(code_kind kind)
{
    static const char *const names[CODE_KINDS] = {"holedox", "plugin", "file"};
    return names[kind];
}

bool code_add(code_list *code, const code_file *file, hdx_error *error)
{
    if (!HDX_RESERVE(code->files, code->capacity, code->count + 1, error))
        return false;
    code_file *added = &code->files[code->count++];
    *added = *file;
    added->solver = escaped_copy(escape_utf8, file->solver);
    added->name = escaped_copy(escape_utf8, file->name);
    added->path = escaped_copy(escape_utf8, file->path);
    return (added->solver && added->name && added->path) || HDX_FAIL_MEMORY(error);
}

bool digest_file(const char *path, hdx_digest *digest, hdx_error *error)
{
    XXH3_state_t *state = XXH3_createState();
    if (!state)
        return HDX_FAIL_MEMORY(error);
    (void)XXH3_128bits_reset(state);
    FILE *in = fopen(path, "re");
    char block[1 << 16];
    for (size_t size; in && (size = fread(block, 1, sizeof block, in)) > 0;)
        (void)XXH3_128bits_update(state, block, size);
    const bool ok =
        (in && !ferror(in)) || HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot read %s", path);
    const XXH128_hash_t hash = XXH3_128bits_digest(state);
    *digest = (hdx_digest){hash.high64, hash.low64};
    (void)XXH3_freeState(state);
    if (in)
        (void)fclose(in);
    return ok;
}

/* Solvers share files, and each is read once. */
static bool add_as_it_is(code_list *code, code_file file, hdx_error *error)
{
    char absolute[PATH_MAX];
    const char *source = file.path;
    file.path = realpath(source, absolute) ? absolute : source;
    const code_file *known = NULL;
    for (size_t i = 0; i < code->count; i++) {
        if (strcmp(code->files[i].path, file.path) != 0)
            continue;
        known = &code->files[i];
        if (strcmp(known->solver, file.solver) == 0 && strcmp(known->name, file.name) == 0)
            return true;
    }
    if (known)
        file.digest = known->digest;
    return (known || digest_file(source, &file.digest, error)) && code_add(code, &file, error);
}

bool code_add_built(code_list *code, const char *solver, const char *const *plugins,
                    size_t plugin_count, hdx_error *error)
{
    bool ok = add_as_it_is(
        code, (code_file){solver, CODE_HOLEDOX, "holedox", .path = "/proc/self/exe"}, error);
    for (size_t i = 0; ok && i < plugin_count; i++)
        ok = add_as_it_is(code, (code_file){solver, CODE_PLUGIN, plugins[i], .path = plugins[i]},
                          error);
    return ok;
}

typedef struct {
    code_list *code;
    const char *solver;
} naming;

static bool add_named(void *data, const char *name, const char *path, hdx_error *error)
{
    const naming *self = data;
    return add_as_it_is(self->code, (code_file){self->solver, CODE_NAMED, name, .path = path},
                        error);
}

bool code_add_command(code_list *code, const char *solver, const char *command, hdx_error *error)
{
    return visit_command_files(command, add_named, &(naming){code, solver}, error);
}

void code_free(code_list *code)
{
    for (size_t i = 0; i < code->count; i++) {
        free((void *)code->files[i].solver);
        free((void *)code->files[i].name);
        free((void *)code->files[i].path);
    }
    free(code->files);
    *code = (code_list){0};
}

bool code_check_unchanged(const code_file *file, hdx_error *why)
{
    hdx_digest now = {0};
    return digest_file(file->path, &now, why) &&
           (digest_order(now, file->digest) == 0 || HDX_FAIL(why, "%s has changed", file->path));
}

bool code_covers(const code_list *code, const char *solver)
{
    for (size_t i = 0; i < code->count; i++)
        if (strcmp(code->files[i].solver, solver) == 0)
            return true;
    return false;
}

/* A plug-in is the same under any name, but a command's file has the part that its name gives it.
 */
static bool is_still_there(const code_file *file, const code_list *now, hdx_error *why)
{
    const code_file *namesake = NULL;
    for (size_t i = 0; i < now->count; i++) {
        const code_file *other = &now->files[i];
        if (other->kind != file->kind || strcmp(other->solver, file->solver) != 0)
            continue;
        if (strcmp(other->name, file->name) == 0)
            namesake = other;
        if (digest_order(other->digest, file->digest) == 0 &&
            (namesake == other || file->kind != CODE_NAMED))
            return true;
    }
    HDX_FAIL(why, "the code behind '%s' differs: %s (%s) ", file->solver, file->name, file->path);
    if (!namesake)
        hdx_error_append(why, "is no longer there");
    else if (strcmp(namesake->path, file->path) == 0)
        hdx_error_append(why, "has changed");
    else
        hdx_error_append(why, "has changed, and is now %s", namesake->path);
    return false;
}

bool code_same(const code_list *before, const code_list *now, const char *solver, hdx_error *why)
{
    const size_t count = code_covers(now, solver) ? before->count : 0;
    for (size_t i = 0; i < count; i++)
        if (strcmp(before->files[i].solver, solver) == 0 &&
            !is_still_there(&before->files[i], now, why))
            return false;
    return true;
}
