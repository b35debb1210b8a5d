/* A session's line: its provenance, the code that it ran, and the controls of extensions. */
#include <string.h>

#include "bench/records/lines.h"
#include "support/error.h"

static json_t *code_to_json(const code_list *code)
{
    json_t *list = json_array();
    for (size_t i = 0; list && i < code->count; i++) {
        const code_file *file = &code->files[i];
        list = append_to(list, json_pack("{ss ss ss ss so}", "solver", file->solver, "kind",
                                         code_kind_name(file->kind), "name", file->name, "path",
                                         file->path, "digest", digest_to_json(file->digest)));
    }
    return list;
}

static json_t *figure_to_json(double figure)
{
    return isfinite(figure) ? json_real(figure) : json_null();
}

static json_t *controls_to_json(const experiment *e)
{
    json_t *list = json_array();
    for (size_t i = 0; list && i < e->extension_count; i++) {
        const extension_record *x = &e->extensions[i];
        list = append_to(list, json_pack("{sI sI so so so sb}", "solver", (json_int_t)x->control,
                                         "puzzles", (json_int_t)x->instances, "ratio",
                                         figure_to_json(x->ratio), "ci_low", figure_to_json(x->low),
                                         "ci_high", figure_to_json(x->high), "comparable",
                                         x->comparable));
    }
    return list;
}

json_t *session_to_json(const experiment *e, size_t index)
{
    const provenance *session = &e->sessions[index];
#define FORMAT(name) "ss"
#define MEMBER(name) #name, session->name,
    json_t *line = json_pack("{ss" PROVENANCE_TEXTS(FORMAT) "sI sI sf so}", "type", "session",
                             PROVENANCE_TEXTS(MEMBER) "cores", (json_int_t)session->cores, "jobs",
                             (json_int_t)session->jobs, "load", session->load, "code",
                             code_to_json(&session->code));
#undef MEMBER
#undef FORMAT
    if (e->extension_count == 0 || index + 1 < e->session_count ||
        json_object_set_new(line, "controls", controls_to_json(e)) == 0)
        return line;
    json_decref(line);
    return NULL;
}

/* A kind that a later version adds is passed over. */
static bool read_code(code_list *code, const json_t *list, hdx_error *error)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const char *kind;
        code_file file = {0};
        if (!member_text(item, "solver", &file.solver, error) ||
            !member_text(item, "kind", &kind, error) ||
            !member_text(item, "name", &file.name, error) ||
            !member_text(item, "path", &file.path, error) ||
            !member_digest(item, &file.digest, error))
            return false;
        while (file.kind < CODE_KINDS && strcmp(kind, code_kind_name(file.kind)) != 0)
            file.kind++;
        if (file.kind < CODE_KINDS && !code_add(code, &file, error))
            return false;
    }
    return true;
}

static double read_figure(const json_t *item, const char *key)
{
    const double figure = json_number_value(json_object_get(item, key));
    return figure > 0 ? figure : (double)NAN;
}

static bool read_controls(experiment *e, const json_t *list, hdx_error *error)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        uint64_t solver;
        extension_record x = {.ratio = read_figure(item, "ratio"),
                              .low = read_figure(item, "ci_low"),
                              .high = read_figure(item, "ci_high"),
                              .comparable = json_is_true(json_object_get(item, "comparable"))};
        if (!member_integer(item, "solver", 0, e->solver_count - 1, &solver, error) ||
            !member_u32(item, "puzzles", &x.instances, error))
            return false;
        x.control = (uint32_t)solver;
        if (!experiment_note_control(e, i + 1, &x, error))
            return false;
    }
    return true;
}

bool session_from_json(experiment *e, json_t *line, hdx_error *error)
{
    provenance session = {0};
#define X(name)                                                                                    \
    if (!member_text(line, #name, &session.name, error))                                           \
        return false;
    PROVENANCE_TEXTS(X)
#undef X
    const bool ok = member_u32(line, "cores", &session.cores, error) &&
                    member_u32(line, "jobs", &session.jobs, error) &&
                    member_real(line, "load", &session.load, error) &&
                    read_code(&session.code, json_object_get(line, "code"), error) &&
                    read_controls(e, json_object_get(line, "controls"), error) &&
                    experiment_add_session(e, &session, error);
    code_free(&session.code);
    return ok;
}
