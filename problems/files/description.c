/* A description has the problem's "name", and its "keys" as the problem file has them. One from a
 * file also has its "path", the "folder" of that, and the "tools": a digest of the files that its
 * commands name. */
#include "problems/files/description.h"

#include <libgen.h>
#include <string.h>

#include "bench/records/lines.h"
#include "bench/support/escape.h"
#include "bench/support/ini_file.h"
#include "problems/files/keys.h"
#include "problems/files/tools.h"
#include "support/error.h"

#define DEFAULT_TOLERANCE 1e-9

void file_problem_free(problem *p)
{
    file_problem *self = (file_problem *)p;
    for (size_t i = 0; i < PATTERN_COUNT; i++)
        if (self->patterns[i].text)
            regfree(&self->patterns[i].compiled);
    json_decref(p->description);
    free(self);
}

/* Takes over the description, which is NULL where memory ran out. */
static file_problem *start_problem(json_t *description, hdx_error *error)
{
    file_problem *p = description ? calloc(1, sizeof *p) : NULL;
    if (!p) {
        json_decref(description);
        HDX_FAIL_MEMORY(error);
        return NULL;
    }
    p->base = (problem){.type = &file_type,
                        .name = json_string_value(json_object_get(description, "name")),
                        .tolerance = DEFAULT_TOLERANCE,
                        .promise = HDX_PROMISE_EXACT,
                        .description = description,
                        .references = 1};
    p->folder = json_string_value(json_object_get(description, "folder"));
    return p;
}

static const problem *keep_if(bool ok, file_problem *p)
{
    if (!ok && p)
        file_problem_free(&p->base);
    return ok ? &p->base : NULL;
}

static json_t *keys_of(const problem *p)
{
    return json_object_get(p->description, "keys");
}

static const problem *from_description(json_t *description, hdx_error *error)
{
    file_problem *p = start_problem(description, error);
    bool ok = p && ((p->base.name && json_is_object(keys_of(&p->base))) ||
                    HDX_FAIL(error, "\"problem\" must have a \"name\" and \"keys\""));
    const char *key, *text;
    json_t *value, *keys = ok ? keys_of(&p->base) : NULL;
    json_object_foreach(keys, key, value) ok =
        ok && member_text(keys, key, &text, error) && problem_key_set(p, key, text, error);
    return keep_if(ok && problem_keys_finish(p, error), p);
}

const problem *file_problem_described(const json_t *description, hdx_error *error)
{
    return from_description(json_deep_copy(description), error);
}

const problem *file_problem_built_in(const convention *base, hdx_error *error)
{
    return from_description(json_pack("{ss s{ss}}", "name", base->name, "keys", "base", base->name),
                            error);
}

static bool take_entry(void *data, const ini_entry *entry, hdx_error *error)
{
    file_problem *p = data;
    char heading[INI_MAX_HEADING + 1];
    (void)snprintf(heading, sizeof heading, "%s", entry->section);
    if (strcmp(ini_plain_words(heading), "problem") != 0)
        return HDX_FAIL(error,
                        "a problem file has one section, [problem], and starts with that heading");
    if (!entry->key)
        return true;
    /* A metric's name is the user's. */
    char name[INI_MAX_KEY + 1];
    const size_t prefix = strlen(METRIC_KEY);
    const bool is_metric = strncmp(entry->key, METRIC_KEY, prefix) == 0;
    (void)snprintf(name, sizeof name, "%s%s", is_metric ? METRIC_KEY : entry->key,
                   is_metric ? entry->typed_key + prefix : "");
    json_t *keys = keys_of(&p->base);
    if (json_object_get(keys, name))
        return HDX_FAIL(error, "'%s' is given twice", name);
    const char *value =
        problem_key_is_verbatim(name) ? entry->value : ini_plain_value(entry->value);
    if (json_object_set_new(keys, name, json_string(value)) != 0)
        return HDX_FAIL(error, "this line is not UTF-8; save the file as that");
    void *kept = json_object_iter_at(keys, name);
    return problem_key_set(p, json_object_iter_key(kept),
                           json_string_value(json_object_iter_value(kept)), error);
}

static bool finish_file(file_problem *p, hdx_error *error)
{
    hdx_digest tools;
    return (json_object_get(keys_of(&p->base), "version") ||
            HDX_FAIL(error, "a problem file needs 'version = 1' under [problem]")) &&
           problem_keys_finish(p, error) && tools_identify(p, &tools, error) &&
           (json_object_set_new(p->base.description, "tools",
                                json_pack("{so}", "digest", digest_to_json(tools))) == 0 ||
            HDX_FAIL_MEMORY(error));
}

static file_problem *start_from_path(const char *path, hdx_error *error)
{
    char *copy = strdup(path), *folder = copy ? realpath(dirname(copy), NULL) : NULL;
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    json_t *description =
        folder ? json_pack("{ss s{} ss ss}", "name", name, "keys", "path", path, "folder", folder)
               : NULL;
    free(copy);
    free(folder);
    if (description)
        return start_problem(description, error);
    HDX_FAIL(error, "cannot use %s: a problem file needs a path that is UTF-8", path);
    return NULL;
}

const problem *file_problem_read(FILE *file, const char *path, hdx_error *error)
{
    file_problem *p = start_from_path(path, error);
    bool ok = p && ini_file_read(file, path, take_entry, p, error);
    (void)fclose(file);
    if (ok && !(ok = finish_file(p, error)))
        hdx_error_locate(error, path, 1);
    return keep_if(ok, p);
}

static const char *first_difference(const problem *a, const problem *b)
{
    const char *key;
    json_t *value;
    json_object_foreach(keys_of(a), key,
                        value) if (!json_equal(value, json_object_get(keys_of(b), key))) return key;
    return NULL;
}

bool file_problem_same(const problem *a, const problem *b, hdx_error *why)
{
    const char *key = first_difference(a, b);
    key = key ? key : first_difference(b, a);
    if (key && strcmp(a->name, b->name) != 0)
        return HDX_FAIL(why, "the problem is %s, not %s", a->name, b->name);
    if (key)
        return HDX_FAIL(why, "the problem has another '%s'", key);
    for (size_t i = 0; i < a->metric_count; i++)
        if (strcmp(a->metrics[i], b->metrics[i]) != 0)
            return HDX_FAIL(why, "the problem has its metrics in another order");
    const json_t *tools = json_object_get(a->description, "tools");
    return !tools || json_equal(tools, json_object_get(b->description, "tools")) ||
           HDX_FAIL(why, "the files of the problem's checker or features are others");
}
