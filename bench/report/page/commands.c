/* The commands that the page offers. */
#include <inttypes.h>
#include <limits.h>
#include <string.h>

#include "bench/exec/command.h"
#include "bench/report/page/sections.h"
#include "bench/support/shell.h"
#include "support/array.h"

enum {
    MOST_LISTED = 40, /* instances in a command */
};

bool can_run_again(const experiment *e)
{
    return e->problem->type->reproduce != NULL;
}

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

static void write_bench(FILE *out, const experiment *e)
{
    const char *file = json_string_value(json_object_get(e->problem->description, "path"));
    (void)fputs("holedox bench", out);
    if (e->problem->description)
        write_flag(out, "--problem", file ? file : e->problem->name);
    (void)fputs(e->settings.by_cpu_time ? " --clock cpu" : "", out);
}

static void write_solver_flags(FILE *out, const problem *p, const solver_record *who)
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
    const double promise = fmax(who->promise, HDX_PROMISE_EXACT);
    if (who->external && promise != fmax(p->promise, HDX_PROMISE_EXACT)) {
        write_flag(out, "--promise", who->name);
        if (isinf(promise))
            (void)fputs("=legal", out);
        else
            (void)fprintf(out, "=%.9g", promise);
    }
    if (who->randomised)
        write_flag(out, "--randomised", who->name);
}

static void write_path(FILE *out, const char *path)
{
    (void)fputs(*path == '-' ? "./" : "", out);
    escape_shell(out, path);
}

/* The longest folder that starts every id, with its slash. */
static size_t common_folder(const experiment *e, const char *first)
{
    size_t length = strlen(first);
    for (size_t i = 0; i < e->instance_count; i++) {
        instance_name_buffer buffer;
        const char *id = experiment_instance_name(e, i, &buffer);
        while (length > 0 && (first[length - 1] != '/' || strncmp(first, id, length) != 0))
            length--;
    }
    return length;
}

/* The id of a file is its path as it was typed. */
static const char *write_files(FILE *out, const experiment *e)
{
    instance_name_buffer buffer;
    if (e->instance_count == 0 || isnan(experiment_value(e, 0, size_key(e).attribute).number))
        return "";
    for (size_t i = 0; e->instance_count <= MOST_LISTED && i < e->instance_count; i++) {
        (void)putc(' ', out);
        write_path(out, experiment_instance_name(e, i, &buffer));
    }
    if (e->instance_count <= MOST_LISTED)
        return " on these instances";
    const char *first = experiment_instance_name(e, 0, &buffer);
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s", (int)common_folder(e, first), first);
    (void)putc(' ', out);
    write_path(out, *folder ? folder : "INSTANCES");
    return *folder ? " on everything in the folder of these instances"
                   : ", with the instances' files or folders in place of INSTANCES";
}

const char *write_repeat_command(FILE *out, const page *pg)
{
    const experiment *e = pg->summary->experiment;
    const experiment_settings *settings = &e->settings;
    bool has_plugin = false;
    uint32_t batch = 0;
    write_bench(out, e);
    for (const solver_record *who = e->solvers; who < e->solvers + e->solver_count; who++) {
        write_solver_flags(out, e->problem, who);
        has_plugin = has_plugin || (!who->external && !who->built_in);
        batch = HDX_MAX(batch, who->batch);
    }
    if (has_plugin)
        write_plugins(out, e);
    if (batch > 1)
        (void)fprintf(out, " --batch %" PRIu32, batch);
    (void)fprintf(out,
                  " --seed %" PRIu64 " --rounds %" PRIu32 " --warmup %" PRIu32 " --least-effect %g",
                  settings->seed, settings->rounds, settings->warmup, 100 * settings->least_effect);
    write_limits(out, &settings->limits);
    if (!results_hold_instances(e))
        return write_files(out, e);
    (void)putc(' ', out);
    write_results_word(out, pg, 0);
    return " on all the puzzles of the results file";
}

bool write_own_command(FILE *out, const experiment *e, const run_record *run, hdx_error *error)
{
    const solver_record *solver = &e->solvers[run->solver];
    const solver_config who = {
        .kind = SOLVER_EXTERNAL, .label = (char *)solver->name, .text = (char *)solver->spec};
    instance_buffer buffer;
    const instance_data *instance = experiment_instance(e, run->instance, &buffer);
    const solver_list all = {.problem = e->problem};
    return write_reproduction(out, &(reproduction){"holedox", &all, &who, &instance, 1, run->seed},
                              error);
}

/* A program runs under bench, which gives it the judge's format and holds it to the limits. */
void write_run_command(FILE *out, const page *pg, size_t solver)
{
    const experiment *e = pg->summary->experiment;
    const solver_record *who = &e->solvers[solver];
    if (who->external) {
        write_bench(out, e);
        (void)fputs(" --rounds 1", out);
        write_solver_flags(out, e->problem, who);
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
    write_path(out, strcmp(path, "-") == 0 ? "RESULTS" : path);
}
