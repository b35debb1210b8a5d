/* Files as the harness holds them, and their lines in a results file. */
#include <string.h>

#include "bench/records/lines.h"
#include "bench/support/escape.h"
#include "problems/files/instance.h"
#include "support/array.h"
#include "support/error.h"

typedef struct {
    file_instance *files;
    size_t count, capacity;
    /* The attributes after the size: each feature that any file has. */
    attribute_info *features;
    size_t feature_count, feature_capacity;
    json_t *feature_names; /* the same, as a set */
} file_store;

static char *copy_text(const char *text, bool *ok)
{
    char *made = text ? strdup(text) : NULL;
    *ok = *ok && (made || !text);
    return made;
}

static bool copy_into(file_instance *to, const file_instance *file, hdx_error *error)
{
    bool ok = true;
    *to = *file;
    to->id = copy_text(file->id, &ok);
    to->path = copy_text(file->path, &ok);
    to->family = copy_text(file->family, &ok);
    to->preview = copy_text(file->preview, &ok);
    to->answer_path = copy_text(file->answer_path, &ok);
    to->features = json_incref(file->features);
    to->step_seconds = json_incref(file->step_seconds);
    if (!ok)
        file_instance_clear(to);
    return ok || HDX_FAIL_MEMORY(error);
}

static instance_data *copy(const instance_data *file, hdx_error *error)
{
    file_instance *made = malloc(sizeof *made);
    if (made ? copy_into(made, file, error) : HDX_FAIL_MEMORY(error))
        return made;
    free(made);
    return NULL;
}

static void free_file(instance_data *file)
{
    if (file)
        file_instance_clear(file);
    free(file);
}

static const char *name(const instance_data *instance)
{
    const file_instance *file = instance;
    return file->id;
}

/* An answer file is held against each output, and makes no claim of its own. */
static double expected(const instance_data *file)
{
    (void)file;
    return NO_ANSWER;
}

static hdx_digest digest(const instance_store *store, const instance_data *instance)
{
    (void)store;
    const file_instance *file = instance;
    return file->digest;
}

static uint64_t answer_digest(const instance_data *instance)
{
    const file_instance *file = instance;
    return file->answer_digest.low;
}

static bool note_features(file_store *self, json_t *features, hdx_error *error)
{
    const char *key;
    json_t *value;
    json_object_foreach(features, key, value)
    {
        if (json_object_get(self->feature_names, key))
            continue;
        if (!self->feature_names)
            self->feature_names = json_object();
        if (!HDX_RESERVE(self->features, self->feature_capacity, self->feature_count + 1, error))
            return false;
        if (json_object_set_new(self->feature_names, key, json_true()) != 0)
            return HDX_FAIL_MEMORY(error);
        self->features[self->feature_count++] = (attribute_info){
            .name = key, .kind = json_is_string(value) ? ATTRIBUTE_WORD : ATTRIBUTE_FEATURE};
    }
    return true;
}

static bool add(instance_store *store, const instance_data *file, hdx_error *error)
{
    file_store *self = store;
    return HDX_RESERVE(self->files, self->capacity, self->count + 1, error) &&
           copy_into(&self->files[self->count], file, error) &&
           note_features(self, self->files[self->count++].features, error);
}

static void clear(instance_store *store)
{
    file_store *self = store;
    for (size_t i = 0; i < self->count; i++)
        file_instance_clear(&self->files[i]);
    free(self->files);
    free(self->features);
    json_decref(self->feature_names);
    *self = (file_store){0};
}

static const file_instance *file_at(const file_store *self, size_t index)
{
    return &self->files[index];
}

static const instance_data *at(const instance_store *store, size_t index, instance_buffer *buffer)
{
    (void)buffer;
    return file_at(store, index);
}

static const char *id(const instance_store *store, size_t index, instance_name_buffer *buffer)
{
    (void)buffer;
    return file_at(store, index)->id;
}

static instance_facts facts(const instance_store *store, size_t index)
{
    const file_instance *file = file_at(store, index);
    return (instance_facts){file->family, NO_ANSWER, (double)file->bytes, file->fold};
}

static hdx_digest digest_at(const instance_store *store, size_t index)
{
    return file_at(store, index)->digest;
}

static attribute_info attribute_at(const instance_store *store, size_t which)
{
    const file_store *self = store;
    if (which == 0)
        return (attribute_info){.name = "bytes", .kind = ATTRIBUTE_COUNT};
    return which <= self->feature_count ? self->features[which - 1] : (attribute_info){0};
}

static attribute_value attribute_of(const instance_store *store, size_t index, size_t which)
{
    const file_instance *file = file_at(store, index);
    if (which == 0)
        return (attribute_value){NULL, file->path ? (double)file->bytes : NAN};
    const json_t *value = json_object_get(file->features, attribute_at(store, which).name);
    return (attribute_value){json_string_value(value),
                             json_is_number(value) ? json_number_value(value) : NAN};
}

static double step_seconds(const instance_store *store, size_t index, size_t step)
{
    const file_instance *file = file_at(store, index);
    return fmax(0, file->step_seconds ? json_number_value(json_array_get(file->step_seconds, step))
                                      : file->feature_seconds);
}

static size_t count(const instance_store *store)
{
    const file_store *self = store;
    return self->count;
}

static json_t *file_to_json(const file_instance *file, size_t index)
{
    char *path = file->path ? escaped_copy(escape_utf8, file->path) : NULL;
    char *answer = file->answer_path ? escaped_copy(escape_utf8, file->answer_path) : NULL;
    json_t *line = NULL;
    // clang-format off
    if (!path == !file->path && !answer == !file->answer_path)
        line = json_pack("{ss sI ss ss* ss* so sI sI ss* ss* so* so* sO* so* sO* so*}",
            "type", "instance",
            "instance", (json_int_t)index,
            "id", file->id,
            "path", path,
            "family", file->family,
            "digest", digest_to_json(file->digest),
            "bytes", (json_int_t)file->bytes,
            "changed_ns", (json_int_t)file->changed_ns,
            "preview", file->preview,
            "answer_path", answer,
            "answer", answer ? json_pack("{so}", "digest", digest_to_json(file->answer_digest)) : NULL,
            "part", file->part_end ? json_pack("{sI sI}", "start", (json_int_t)file->part_start,
                                               "end", (json_int_t)file->part_end) : NULL,
            "features", file->features,
            "feature_seconds", json_real(file->feature_seconds),
            "step_seconds", file->step_seconds,
            "fold", file->fold ? json_integer(file->fold) : NULL);
    // clang-format on
    free(path);
    free(answer);
    return line;
}

static bool write_lines(FILE *out, const instance_store *store, hdx_error *error)
{
    for (size_t i = 0; i < count(store) && !ferror(out); i++) {
        json_t *line = file_to_json(file_at(store, i), i);
        const bool ok = line && (json_dumpf(line, out, JSON_COMPACT) == 0 || ferror(out));
        json_decref(line);
        if (!ok)
            return HDX_FAIL_MEMORY(error);
        (void)putc('\n', out);
    }
    return true;
}

static char *optional_text(const json_t *line, const char *key)
{
    return (char *)json_string_value(json_object_get(line, key));
}

static scan_result read_line(instance_store *store, const char *type, const json_t *line,
                             hdx_error *error)
{
    if (strcmp(type, "instance") != 0)
        return SCAN_DECLINED;
    const json_t *answer = json_object_get(line, "answer"), *part = json_object_get(line, "part");
    const json_t *seconds = json_object_get(line, "feature_seconds");
    file_instance file = {.path = optional_text(line, "path"),
                          .family = optional_text(line, "family"),
                          .preview = optional_text(line, "preview"),
                          .answer_path = optional_text(line, "answer_path"),
                          .features = json_object_get(line, "features"),
                          .step_seconds = json_object_get(line, "step_seconds"),
                          .feature_seconds = NAN};
    return scan_outcome(
        member_is_next(line, "instance", count(store), error) &&
        member_text(line, "id", (const char **)&file.id, error) &&
        member_digest(line, &file.digest, error) &&
        member_integer(line, "bytes", 0, INT64_MAX, &file.bytes, error) &&
        member_integer(line, "changed_ns", 0, INT64_MAX, &file.changed_ns, error) &&
        (!answer || member_digest(answer, &file.answer_digest, error)) &&
        (!part ||
         (member_integer(part, "start", 0, INT64_MAX, &file.part_start, error) &&
          member_integer(part, "end", file.part_start, INT64_MAX, &file.part_end, error))) &&
        (!seconds || member_real(line, "feature_seconds", &file.feature_seconds, error)) &&
        (!json_object_get(line, "fold") || member_u32(line, "fold", &file.fold, error)) &&
        (!file.features || json_is_object(file.features) ||
         HDX_FAIL(error, "\"features\" must be an object")) &&
        add(store, &file, error));
}

const instance_format file_format = {
    .copy = copy,
    .free = free_file,
    .name = name,
    .expected = expected,
    .digest = digest,
    .answer_digest = answer_digest,
    .store_size = sizeof(file_store),
    .add = add,
    .clear = clear,
    .at = at,
    .id = id,
    .facts = facts,
    .digest_at = digest_at,
    .attribute_at = attribute_at,
    .attribute_of = attribute_of,
    .step_seconds = step_seconds,
    .count = count,
    .write_lines = write_lines,
    .read_line = read_line,
};
