#include "bench/tune/journal.h"

#include <string.h>

#include "bench/records/lines.h"
#include "support/error.h"

enum {
    TUNING_VERSION = 1,
};

/* A file that is being read back. */
typedef struct {
    journal *journal;
    const experiment *base;
    const json_t *header;
    const char *name;
    uint64_t lines, bytes; /* that are whole */
} reader;

bool journal_open(journal *j, const char *path, record_mode mode, hdx_error *error)
{
    *j = (journal){.saving = path != NULL, .mode = mode, .earlier = json_object()};
    if (!j->earlier)
        return HDX_FAIL_MEMORY(error);
    return !path || output_open(&j->file, path, FILE_TUNING, mode, error);
}

/* It is malloc'ed. */
static char *key_of(const json_t *line)
{
    json_t *parts =
        json_pack("[O? O? O? O?]", json_object_get(line, "stage"), json_object_get(line, "setting"),
                  json_object_get(line, "puzzle"), json_object_get(line, "round"));
    char *key = json_dumps(parts, JSON_COMPACT);
    json_decref(parts);
    return key;
}

/* As text, which takes a tenth of the memory. */
static bool keep_run(reader *r, json_t *line, const char *text, hdx_error *error)
{
    run_record run;
    if (!run_read(r->base->problem, line, &run, error))
        return false;
    json_t *earlier = r->journal->earlier;
    char *key = key_of(line);
    const bool ok =
        key &&
        (json_object_get(earlier, key) || json_object_set_new(earlier, key, json_array()) == 0) &&
        json_array_append_new(json_object_get(earlier, key), json_string(text)) == 0;
    free(key);
    return ok || HDX_FAIL_MEMORY(error);
}

static bool check_header(const reader *r, const json_t *line, hdx_error *error)
{
    const char *key;
    json_t *value;
    if (json_integer_value(json_object_get(line, "version")) > TUNING_VERSION)
        return HDX_FAIL(error, "this tuning is of a later version; use a newer holedox");
    json_object_foreach((json_t *)r->header, key, value)
    {
        if (json_equal(value, json_object_get(line, key)))
            continue;
        char *theirs = json_dumps(json_object_get(line, key), JSON_ENCODE_ANY);
        char *ours = json_dumps(value, JSON_ENCODE_ANY);
        if (strcmp(key, "digest") == 0)
            HDX_FAIL(error, "cannot resume, since the %ss differ", r->base->problem->type->noun);
        else
            HDX_FAIL(error, "cannot resume, since \"%s\" is %.300s here, not %.300s", key,
                     theirs ? theirs : "absent", ours ? ours : "");
        free(theirs);
        free(ours);
        return false;
    }
    return true;
}

static bool check_session(const reader *r, json_t *line, hdx_error *error)
{
    experiment earlier = {0};
    hdx_error why;
    const bool ok =
        session_from_json(&earlier, line, error) &&
        (r->journal->mode == RECORD_RESUME_MIXING ||
         experiment_same_code(&earlier, r->base, &why) ||
         HDX_FAIL(error, "cannot resume: %.800s. Start again with --overwrite, or add --mix-builds",
                  why.message));
    experiment_free(&earlier);
    return ok;
}

static bool read_line(reader *r, const char *text, hdx_error *error)
{
    json_error_t syntax;
    json_t *line = json_loads(text, JSON_REJECT_DUPLICATES, &syntax);
    const char *type;
    bool ok = line || HDX_FAIL(error, "this line is not JSON: %s", syntax.text);
    if (ok && r->lines == 0) {
        ok = check_header(r, line, error);
    } else if ((ok = ok && member_text(line, "type", &type, error))) {
        r->journal->ended = strcmp(type, "end") == 0;
        ok = strcmp(type, "run") == 0 ? keep_run(r, line, text, error)
             : strcmp(type, "session") == 0
                 ? check_session(r, line, error)
                 : r->journal->ended || HDX_FAIL(error, "\"type\" must be session, run or end");
    }
    json_decref(line);
    return ok;
}

/* A last line without its end was cut short, and its run is made again. */
static bool read_file(reader *r, FILE *in, hdx_error *error)
{
    char *text = NULL;
    size_t capacity = 0;
    bool ok = true;
    for (ssize_t size;
         ok && (size = getline(&text, &capacity, in)) > 0 && text[size - 1] == '\n';) {
        ok = text[strspn(text, " \t\r\n")] == '\0' || read_line(r, text, error);
        r->lines++;
        r->bytes += (uint64_t)size;
    }
    free(text);
    if (!ok)
        hdx_error_locate(error, r->name, r->lines);
    return ok &&
           (!ferror(in) || HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot read %s", r->name));
}

static bool start_or_resume(journal *j, const experiment *base, json_t *header, hdx_error *error)
{
    output_file *file = &j->file;
    const bool partial = file->final.has_text && file->partial.has_text;
    earlier_file *from = partial ? &file->partial : &file->final;
    reader r = {j, base, header, partial ? from->path : file->path, 0, 0};
    if (j->mode >= RECORD_RESUME && from->has_text && !read_file(&r, from->file, error))
        return false;
    if (r.lines > 0)
        return output_append(file, from, r.bytes, error);
    return output_start(file, error) && output_json(file, json_incref(header), error) &&
           output_publish(file, false, error);
}

bool journal_begin(journal *j, const experiment *base, json_t *details, hdx_error *error)
{
    json_t *header = header_to_json(base);
    j->session = session_to_json(base, 0);
    const bool ok =
        (j->session && json_object_set_new(header, "format", json_string(TUNING_FORMAT)) == 0 &&
         json_object_set_new(header, "version", json_integer(TUNING_VERSION)) == 0 &&
         json_object_update(header, details) == 0)
            ? !j->saving || start_or_resume(j, base, header, error)
            : HDX_FAIL_MEMORY(error);
    json_decref(header);
    json_decref(details);
    return ok;
}

bool journal_take(journal *j, const json_t *wanted, json_t **line, hdx_error *error)
{
    *line = NULL;
    if (json_object_size(j->earlier) == 0)
        return true;
    char *key = key_of(wanted);
    json_t *list = json_object_get(j->earlier, key);
    bool ok = key != NULL;
    if (json_array_size(list) > 0) {
        *line = json_loads(json_string_value(json_array_get(list, 0)), 0, NULL);
        ok = *line && json_array_remove(list, 0) == 0;
    }
    free(key);
    return ok || HDX_FAIL_MEMORY(error);
}

bool journal_add(journal *j, json_t *line, hdx_error *error)
{
    if (!j->saving)
        return true;
    json_t *session = j->session;
    j->session = NULL;
    j->ended = false;
    return (!session || output_json(&j->file, session, error)) &&
           output_json(&j->file, json_incref(line), error) && output_flush(&j->file, error);
}

bool journal_finish(journal *j, json_t *outcome, hdx_error *error)
{
    json_t *line = json_pack("{ss so}", "type", "end", "summary", outcome);
    const bool ok = !j->saving || ((j->ended || output_json(&j->file, json_incref(line), error)) &&
                                   output_finish(&j->file, error));
    json_decref(line);
    return ok;
}

void journal_close(journal *j)
{
    if (j->saving)
        output_close(&j->file);
    json_decref(j->earlier);
    json_decref(j->session);
    *j = (journal){0};
}
