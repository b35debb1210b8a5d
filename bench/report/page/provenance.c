/* What was run, where, and how to run it again. */
#include <inttypes.h>

#include "bench/report/page/sections.h"
#include "bench/report/table.h"
#include "bench/report/units.h"
#include "bench/support/escape.h"

enum {
    MOST_SESSIONS = 100,
};

static void write_fact(FILE *out, const char *name, const char *text)
{
    write_element(out, "dt", name);
    write_element(out, "dd", text);
}

static void write_settings(FILE *out, const experiment *e)
{
    const hdx_limits *limits = &e->settings.limits;
    (void)fprintf(out, "<dt>Seed</dt><dd>%" PRIu64 "</dd>\n<dt>Rounds</dt><dd>%" PRIu32 "</dd>\n",
                  e->settings.seed, e->settings.rounds);
    if (limits->seconds > 0)
        (void)fprintf(out, "<dt>Time limit</dt><dd>%g s</dd>\n", limits->seconds);
    write_fact(out, "Clock", e->settings.by_cpu_time ? "CPU time" : "wall time");
    if (limits->bytes > 0)
        write_fact(out, "Memory limit", readable_bytes((double)limits->bytes).text);
    if (limits->expansions > 0)
        (void)fprintf(out, "<dt>Node limit</dt><dd>%" PRIu64 "</dd>\n", limits->expansions);
    (void)fprintf(out, "<dt>Least effect</dt><dd>%g%%</dd>\n", 100 * e->settings.least_effect);
    (void)fprintf(out,
                  "<dt>Digest of the %ss</dt><dd><code>%016" PRIx64 "%016" PRIx64 "</code></dd>\n",
                  e->problem->type->noun, e->set_digest.high, e->set_digest.low);
}

/* Each file once, however many solvers it is behind. */
static void write_code(FILE *out, const code_list *code)
{
    for (const code_file *file = code->files; file < code->files + code->count; file++) {
        const code_file *first = code->files;
        while (strcmp(first->path, file->path) != 0)
            first++;
        if (first < file)
            continue;
        (void)fprintf(out, "<dt>Code (%s)</dt><dd>", code_kind_name(file->kind));
        write_element(out, "code", file->path);
        (void)fprintf(out, ", digest <code>%016" PRIx64 "%016" PRIx64 "</code></dd>\n",
                      file->digest.high, file->digest.low);
    }
}

static void write_session(FILE *out, const provenance *session)
{
    write_fact(out, "Started", session->started);
    write_fact(out, "Host", session->host);
    write_fact(out, "CPU", session->cpu);
    (void)fprintf(out,
                  "<dt>Load</dt><dd>%.2f on %" PRIu32
                  " core%s at the start</dd>\n<dt>Jobs</dt><dd>%" PRIu32 "</dd>\n",
                  session->load, session->cores, plural(session->cores), session->jobs);
    write_fact(out, "System", session->system);
    write_fact(out, "Version", session->version);
    write_fact(out, "Commit", session->commit);
    write_fact(out, "Compiler", session->compiler);
    write_fact(out, "Flags", session->flags);
    write_code(out, &session->code);
}

static bool write_commands(const page *pg, hdx_error *error)
{
    const experiment *e = pg->summary->experiment;
    if (e->session_count > 0) {
        (void)fprintf(pg->out, "<p>The command that began %s:</p>\n",
                      e->merged > 1 ? "the first shard" : "the run");
        write_element(pg->out, "pre", e->sessions->command);
    }
    if (!can_run_again(e))
        return true;
    document repeat;
    if (!document_start(&repeat, error))
        return false;
    const char *instances = write_repeat_command(repeat.out, pg);
    const bool ok = document_finish(&repeat, error);
    (void)fprintf(pg->out, "\n<p>To repeat it%s:</p>\n", instances);
    write_element(pg->out, "pre", ok ? repeat.text : "");
    document_free(&repeat);
    return ok;
}

bool write_provenance(const page *pg, hdx_error *error)
{
    FILE *out = pg->out;
    const summary *s = pg->summary;
    const experiment *e = s->experiment;
    write_heading(pg, "provenance", "Provenance", "Provenance");
    if (!write_commands(pg, error))
        return false;
    (void)fputs("\n<dl>", out);
    for (size_t solver = 0; solver < e->solver_count; solver++) {
        (void)fputs("<dt>", out);
        write_solver(out, s, solver);
        (void)fputs("</dt><dd>", out);
        write_element(out, "code", e->solvers[solver].spec);
        (void)fprintf(out, "%s%s</dd>\n", e->solvers[solver].external ? ", external" : "",
                      solver == s->baseline && e->solver_count > 1 ? ", the baseline" : "");
    }
    write_settings(out, e);
    if (e->session_count > 0)
        write_session(out, e->sessions);
    (void)fputs("</dl>\n", out);
    for (size_t i = 1; i < e->session_count && i < MOST_SESSIONS; i++) {
        (void)fprintf(out, "<details><summary>Part %zu of %zu, resumed or merged</summary>", i + 1,
                      e->session_count);
        write_element(out, "pre", e->sessions[i].command);
        (void)fputs("<dl>", out);
        write_session(out, &e->sessions[i]);
        (void)fputs("</dl></details>\n", out);
    }
    return true;
}
