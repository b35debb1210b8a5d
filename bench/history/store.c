/* The file of --output: a line of settings, and then a line for each commit. It is replaced as a
 * whole after each commit, so an interrupt leaves it sound. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "bench/history/history.h"
#include "bench/records/lines.h"
#include "bench/report/json_values.h"
#include "bench/support/document.h"
#include "support/text.h"

enum {
    HISTORY_VERSION = 1,
};

static json_t *workload_json(const workload *w)
{
    experiment set = {.shard = {UINT32_MAX, UINT32_MAX}}; /* a shard with none of them */
    hdx_error error;
    bool ok = experiment_set_problem(&set, w->problem, &error);
    for (size_t i = 0; ok && i < w->count; i++)
        ok = experiment_offer_instance(&set, w->items[i].data, &error);
    json_t *digest = ok ? digest_to_json(set.set_digest) : NULL;
    experiment_free(&set);
    return digest;
}

/* What must be the same for a commit's line to be used again. Limits may be raised later. */
static json_t *settings_json(const history *h)
{
    const gate_settings *settings = &h->settings;
    json_t *description = h->work->problem->description;
    // clang-format off
    return json_pack("{ss si so so so so sf so so so so}",
        "format", HISTORY_FORMAT,
        "version", HISTORY_VERSION,
        "build", text(h->recipe.command ? h->recipe.command : ""),
        "built", text(h->recipe.built),
        "folder", text(h->repository.prefix),
        "metric", text(settings->metric.name),
        "threshold", settings->rule.threshold,
        "solver", text(settings->spec ? settings->spec : ""),
        "promise", settings->promise > 0 ? promise_to_json(settings->promise) : json_null(),
        "problem", description ? json_incref(description) : json_null(),
        "instances", workload_json(h->work));
    // clang-format on
}

static bool check_settings(const history *h, const json_t *found, hdx_error *error)
{
    const json_t *version = json_object_get(found, "version");
    if (json_integer_value(version) > HISTORY_VERSION)
        return HDX_FAIL(error, "this history is of a later version, and needs a later holedox");
    json_t *value;
    const char *key;
    bool ok = true;
    json_object_foreach(h->header, key, value)
    {
        if (ok && !json_equal(value, json_object_get(found, key)))
            ok = HDX_FAIL(error,
                          "this history was measured with other settings, as its \"%s\" shows; "
                          "name another --output, or remove it",
                          key);
    }
    return ok;
}

static bool name_index(const json_t *object, const char *key, const char *const *names,
                       size_t *index, hdx_error *error)
{
    const char *name;
    return member_text(object, key, &name, error) &&
           hdx_names_find((hdx_names){key, "values", hdx_string_at, names}, name, index, error);
}

static double real_or_nan(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

/* Its `since` is NO_COMMIT where that is not among the first `before` commits of the range. */
static bool read_step(const history *h, const json_t *object, size_t before, commit_step *step,
                      hdx_error *error)
{
    const char *since = json_string_value(json_object_get(object, "since"));
    size_t kind = 0;
    if (!name_index(object, "kind", change_kind_names, &kind, error))
        return false;
    *step = (commit_step){(change_kind)kind,
                          {real_or_nan(object, "ratio"), real_or_nan(object, "ci_low"),
                           real_or_nan(object, "ci_high")},
                          NO_COMMIT};
    while (since && before-- > 0 && step->since == NO_COMMIT)
        if (strcmp(h->commits[before].hash.text, since) == 0)
            step->since = before;
    return true;
}

/* All but the reason. */
static bool read_commit(const history *h, const json_t *line, size_t index, history_commit *commit,
                        hdx_error *error)
{
    size_t status = 0;
    const bool ok = name_index(line, "status", commit_status_names, &status, error) &&
                    member_real(line, "seconds", &commit->seconds, error) &&
                    read_step(h, json_object_get(line, "step"), index, &commit->step, error) &&
                    read_step(h, json_object_get(line, "drift"), index, &commit->drift, error);
    commit->status = (commit_status)status;
    return ok;
}

static bool take_line(history *h, json_t *line, hdx_error *error)
{
    const char *hash;
    history_commit checked;
    return member_text(line, "commit", &hash, error) && read_commit(h, line, 0, &checked, error) &&
           (json_object_set(h->saved, hash, line) == 0 || HDX_FAIL_MEMORY(error));
}

static bool read_lines(history *h, FILE *in, hdx_error *error)
{
    char *bytes = NULL;
    size_t capacity = 0, objects = 0;
    bool ok = true;
    for (uint64_t number = 1; ok && getline(&bytes, &capacity, in) > 0; number++) {
        const size_t mark = strlen(HDX_BYTE_ORDER_MARK);
        const char *start = bytes + (strncmp(bytes, HDX_BYTE_ORDER_MARK, mark) == 0 ? mark : 0);
        if (start[strspn(start, " \t\r\n")] == '\0')
            continue;
        json_error_t why;
        json_t *line = json_loads(start, 0, &why);
        ok = !line            ? HDX_FAIL(error, "this is not valid JSON: %s", why.text)
             : objects++ == 0 ? check_settings(h, line, error)
                              : take_line(h, line, error);
        json_decref(line);
        if (!ok)
            hdx_error_locate(error, h->output, number);
    }
    free(bytes);
    return ok &&
           (!ferror(in) || HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot read %s", h->output));
}

bool history_load(history *h, hdx_error *error)
{
    if (!h->output)
        return true;
    struct stat status;
    if (strcmp(h->output, "-") == 0 || (stat(h->output, &status) == 0 && !S_ISREG(status.st_mode)))
        return HDX_FAIL(error, "a history is read again later, so --output must be a plain file");
    if (!(h->saved = json_object()) || !(h->header = settings_json(h)))
        return HDX_FAIL_MEMORY(error);
    FILE *in = fopen(h->output, "re");
    if (!in)
        return errno == ENOENT ||
               HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot read %s", h->output);
    const bool ok = read_lines(h, in, error);
    (void)fclose(in);
    return ok;
}

static double memory_allowed(const hdx_limits *limits)
{
    return (double)(limits->bytes ? limits->bytes : UINT64_MAX);
}

bool history_recall(history *h, size_t index, bool *found, hdx_error *error)
{
    history_commit commit = h->commits[index];
    const json_t *line = json_object_get(h->saved, commit.hash.text);
    const size_t previous = history_previous(h, index);
    *found = false;
    if (!line)
        return true;
    if (!read_commit(h, line, index, &commit, error))
        return false;
    const bool has_step = commit_is_sound(&commit) && previous != NO_COMMIT;
    const hdx_limits *limits = &h->settings.limits;
    const bool met_limit = commit.step.kind != CHANGE_NONE && isnan(commit.step.ratio.value);
    const bool may_decide =
        (commit.step.kind == CHANGE_UNDECIDED && commit.seconds < h->settings.seconds) ||
        (met_limit && (real_or_nan(line, "timeout") < limits->seconds ||
                       real_or_nan(line, "memory") < memory_allowed(limits)));
    if (commit.status == COMMIT_PENDING ||
        (has_step && (commit.step.since != previous || may_decide)))
        return true;
    if (!has_step)
        commit.step.kind = CHANGE_NONE;
    if (commit.drift.since == NO_COMMIT)
        commit.drift.kind = CHANGE_NONE;
    const char *reason = json_string_value(json_object_get(line, "reason"));
    if ((reason || !commit_is_sound(&commit)) && !(commit.reason = strdup(reason ? reason : "")))
        return HDX_FAIL_MEMORY(error);
    h->commits[index] = commit;
    *found = true;
    return true;
}

static json_t *step_json(const history *h, commit_step step)
{
    const estimate ratio = step.since == NO_COMMIT ? NO_ESTIMATE : step.ratio;
    return json_pack("{ss ss? so so so}", "kind", change_kind_names[step.kind], "since",
                     step.since == NO_COMMIT ? NULL : h->commits[step.since].hash.text, "ratio",
                     real(ratio.value), "ci_low", real(ratio.low), "ci_high", real(ratio.high));
}

static bool write_line(FILE *out, const json_t *line, hdx_error *error)
{
    return (line && json_dumpf(line, out, JSON_COMPACT) == 0 && fputc('\n', out) != EOF) ||
           HDX_FAIL_MEMORY(error);
}

bool history_store(history *h, size_t index, hdx_error *error)
{
    const history_commit *commit = &h->commits[index];
    if (!h->output)
        return true;
    json_t *line = json_pack("{ss ss so sf so so so so}", "commit", commit->hash.text, "status",
                             commit_status_names[commit->status], "reason",
                             commit->reason ? text(commit->reason) : json_null(), "seconds",
                             commit->seconds, "timeout", real(h->settings.limits.seconds), "memory",
                             real(memory_allowed(&h->settings.limits)), "step",
                             step_json(h, commit->step), "drift", step_json(h, commit->drift));
    if (json_object_set_new(h->saved, commit->hash.text, line) != 0)
        return HDX_FAIL_MEMORY(error);
    /* Until some commit builds, the command may be mistyped, and the file would be in the way. */
    if (commit->status == COMMIT_UNBUILT && history_previous(h, index) == NO_COMMIT)
        return true;
    document file = {0};
    const char *hash;
    bool ok = document_start(&file, error) && write_line(file.out, h->header, error);
    json_object_foreach(h->saved, hash, line)
    {
        ok = ok && write_line(file.out, line, error);
    }
    ok = ok && document_save(&file, h->output, FILE_HISTORY, error);
    document_free(&file);
    return ok;
}
