#include "problems/files/instance.h"

#include <string.h>
#include <sys/stat.h>

#include "bench/records/digests.h"
#include "bench/support/clock.h"
#include "support/array.h"
#include "support/error.h"

void file_instance_clear(file_instance *file)
{
    free(file->id);
    free(file->path);
    free(file->family);
    free(file->preview);
    free(file->answer_path);
    json_decref(file->features);
    json_decref(file->step_seconds);
    *file = (file_instance){0};
}

static bool take_status(file_instance *file, hdx_error *error)
{
    const char *const paths[] = {file->answer_path, file->path};
    file->changed_ns = 0;
    for (size_t i = !file->answer_path; i < HDX_COUNT_OF(paths); i++) {
        struct stat status;
        if (stat(paths[i], &status) != 0)
            return HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot find %s", paths[i]);
        const uint64_t changed =
            (uint64_t)status.st_ctim.tv_sec * NS_PER_SECOND + (uint64_t)status.st_ctim.tv_nsec;
        file->changed_ns = HDX_MAX(file->changed_ns, changed);
        file->bytes = (uint64_t)status.st_size;
    }
    return true;
}

bool file_instance_identify(file_instance *file, hdx_error *error)
{
    return take_status(file, error) && digest_file(file->path, &file->digest, error) &&
           (!file->answer_path || digest_file(file->answer_path, &file->answer_digest, error));
}

bool file_instance_unchanged(const file_instance *file, bool thorough, hdx_error *why)
{
    file_instance now = *file;
    if (!file->path)
        return true;
    if (!take_status(&now, why))
        return false;
    if (!thorough && now.changed_ns == file->changed_ns && now.bytes == file->bytes)
        return true;
    if (!file_instance_identify(&now, why))
        return false;
    if (digest_order(now.digest, file->digest) != 0)
        return HDX_FAIL(why, "%s has changed", file->path);
    return digest_order(now.answer_digest, file->answer_digest) == 0 ||
           HDX_FAIL(why, "%s has changed", file->answer_path);
}

bool is_reserved_key(const char *name)
{
    static const char *const keys[] = {"family", "set", "answer", "difficulty", "bytes", NULL};
    for (const char *const *key = keys; *key; key++)
        if (strcmp(name, *key) == 0)
            return true;
    return false;
}

bool file_instance_add_feature(file_instance *file, const char *name, json_t *value,
                               hdx_error *error)
{
    if (json_object_get(file->features, name) || is_reserved_key(name)) {
        json_decref(value);
        return HDX_FAIL(error, "the name '%s' is taken, so a feature needs another", name);
    }
    if (!file->features)
        file->features = json_object();
    return json_object_set_new(file->features, name, value) == 0 || HDX_FAIL_MEMORY(error);
}
