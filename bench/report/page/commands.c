/* The commands that the page offers. */
#include <inttypes.h>
#include <string.h>

#include "bench/report/page/sections.h"
#include "bench/support/shell.h"
#include "support/array.h"

static void write_limits(FILE *out, const hdx_limits *limits)
{
    if (limits->seconds > 0)
        (void)fprintf(out, " --timeout %.9g", limits->seconds);
    if (limits->bytes > 0)
        (void)fprintf(out, " --memory %" PRIu64, limits->bytes >> 20);
    if (limits->expansions > 0)
        (void)fprintf(out, " --expansions %" PRIu64, limits->expansions);
}

static void write_flag(FILE *out, const char *flag, const char *value)
{
    (void)fprintf(out, " %s ", flag);
    escape_shell(out, value);
}

/* Files of the first release do not record where their plug-ins were. */
static void write_plugins(FILE *out, const experiment *e)
{
    if (!experiment_plugin(e, 0))
        write_flag(out, "--plugin", "FILE.so");
    for (size_t i = 0; experiment_plugin(e, i); i++)
        write_flag(out, "--plugin", experiment_plugin(e, i));
}

static void write_solver_flags(FILE *out, const solver_record *who)
{
    write_flag(out,
               who->external ? "--external"
               : who->batch  ? "--process"
                             : "--solver",
               who->name);
    if (who->external || strcmp(who->name, who->spec) != 0) {
        (void)putc('=', out);
        escape_shell(out, who->spec);
    }
    if (who->external && solver_is_inexact(who)) {
        write_flag(out, "--promise", who->name);
        if (isinf(who->promise))
            (void)fputs("=legal", out);
        else
            (void)fprintf(out, "=%.9g", who->promise);
    }
    if (who->randomised)
        write_flag(out, "--randomised", who->name);
}

void write_repeat_command(FILE *out, const page *pg)
{
    const experiment *e = pg->summary->experiment;
    const experiment_settings *settings = &e->settings;
    bool has_plugin = false;
    uint32_t batch = 0;
    (void)fputs("holedox bench", out);
    for (const solver_record *who = e->solvers; who < e->solvers + e->solver_count; who++) {
        write_solver_flags(out, who);
        has_plugin = has_plugin || (!who->external && !who->built_in);
        batch = HDX_MAX(batch, who->batch);
    }
    if (has_plugin)
        write_plugins(out, e);
    if (batch > 1)
        (void)fprintf(out, " --batch %" PRIu32, batch);
    (void)fprintf(
        out, " --seed %" PRIu64 " --rounds %" PRIu32 " --warmup %" PRIu32 " --least-effect %g%s",
        settings->seed, settings->rounds, settings->warmup, 100 * settings->least_effect,
        settings->by_cpu_time ? " --clock cpu" : "");
    write_limits(out, &settings->limits);
    (void)putc(' ', out);
    write_results_word(out, pg, 0);
}

/* A program runs under bench, which gives it the judge's format and holds it to the limits. */
void write_run_command(FILE *out, const page *pg, size_t solver)
{
    const experiment *e = pg->summary->experiment;
    const solver_record *who = &e->solvers[solver];
    if (who->external) {
        (void)fputs(e->settings.by_cpu_time ? "holedox bench --clock cpu" : "holedox bench", out);
        (void)fputs(" --rounds 1", out);
        write_solver_flags(out, who);
    } else {
        (void)fputs("holedox solve", out);
        if (!who->built_in)
            write_plugins(out, e);
        write_flag(out, "--solver", who->spec);
        (void)fputs(" --moves", out);
    }
    write_limits(out, &e->settings.limits);
}

void write_report_command(FILE *out, const page *pg, size_t solver)
{
    (void)solver;
    const summary *s = pg->summary;
    (void)fputs("holedox report", out);
    if (s->options.metric)
        write_flag(out, "--metric", s->options.metric);
    for (size_t i = 0; i < pg->request->where_count; i++)
        write_flag(out, "--where", pg->request->where[i]);
    for (size_t i = 0; s->options.selection && i < s->experiment->solver_count; i++)
        write_flag(out, "--solver", s->experiment->solvers[i].name);
}

void write_results_word(FILE *out, const page *pg, size_t solver)
{
    (void)solver;
    const char *path = pg->request->results;
    const bool piped = strcmp(path, "-") == 0;
    (void)fputs(*path == '-' && !piped ? "./" : "", out);
    escape_shell(out, piped ? "RESULTS" : path);
}
