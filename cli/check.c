#include <inttypes.h>
#include <string.h>

#include "bench/check/plans.h"
#include "bench/check/save.h"
#include "bench/check/test_set.h"
#include "bench/check/verdicts.h"
#include "bench/support/document.h"
#include "bench/support/interrupt.h"
#include "bench/support/shell.h"
#include "cli/check_options.h"
#include "solvers/catalog.h"
#include "support/error.h"

static bool add_heuristic(solver_list *all, const char *name, hdx_error *error)
{
    char *spec;
    if (asprintf(&spec, "astar:heuristic=%s", name) < 0)
        return HDX_FAIL_MEMORY(error);
    const bool ok = solver_list_add(all, SOLVER_IN_WORKER, spec, error);
    free(spec);
    return ok;
}

/* What the plug-ins bring, if there are any; otherwise every built-in solver. */
static bool add_default_solvers(solver_list *all, const hdx_registry *registry, hdx_error *error)
{
    for (size_t i = 0; hdx_solver_at(registry, i); i++)
        if ((!registry || !hdx_solver_at(NULL, i)) &&
            !solver_list_add(all, SOLVER_IN_WORKER, hdx_solver_at(registry, i)->name, error))
            return false;
    for (size_t i = 0; hdx_heuristic_at(registry, i); i++)
        if (!hdx_heuristic_at(NULL, i) &&
            !add_heuristic(all, hdx_heuristic_at(registry, i)->name, error))
            return false;
    return true;
}

/* Only the options that can decide whether a solver fails. */
static bool write_replay_command(document *command, const check_arguments *given, hdx_error *error)
{
    if (!document_start(command, error))
        return false;
    FILE *out = command->out;
    escape_shell(out, cli_typed_arguments[0]);
    (void)fputs(" check --shrink-seconds 0", out);
    for (size_t i = 0; i < given->plugins.count; i++) {
        (void)fputs(" --plugin ", out);
        escape_shell(out, given->plugins.paths[i]);
    }
    if (given->input.rule_given && given->file_count > 0)
        (void)fprintf(out, " --rule %s", hdx_rule_name(given->input.rule));
    (void)fputs(given->exact ? " --exact" : "", out);
    if (given->solvers.batch)
        (void)fprintf(out, " --batch %zu", given->solvers.batch);
    if (given->limits.seconds != check_defaults.limits.seconds)
        (void)fprintf(out, " --timeout %g", given->limits.seconds);
    if (given->limits.bytes != check_defaults.limits.bytes)
        (void)fprintf(out, " --memory %" PRIu64, given->limits.bytes >> 20);
    if (given->limits.expansions)
        (void)fprintf(out, " --expansions %" PRIu64, given->limits.expansions);
    if (given->reference_expansions != check_defaults.reference_expansions)
        (void)fprintf(out, " --reference-expansions %" PRIu64, given->reference_expansions);
    return document_finish(command, error);
}

static bool is_standard_output(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

static bool save_report(const char *path, file_kind kind, verdict_writer *write,
                        const check_session *session, hdx_error *error)
{
    if (!path)
        return true;
    document report;
    if (!document_start(&report, error))
        return false;
    write(report.out, session);
    const bool ok = document_save(&report, path, kind, error);
    document_free(&report);
    return ok;
}

static bool prepare(check_arguments *given, hdx_error *error)
{
    solver_list *all = &given->solvers.list;
    if (all->count == 0 && !add_default_solvers(all, given->plugins.registry, error))
        return false;
    return solver_option_finish(&given->solvers, &given->plugins, error) &&
           (given->folder == check_defaults.folder ||
            check_folder("--output", given->folder, error)) &&
           (!given->tests || check_folder("--tests", given->tests, error)) &&
           check_can_save(given->csv, FILE_CHECK_CSV, given->files, given->file_count, error) &&
           check_can_save(given->tap, FILE_TAP, given->files, given->file_count, error) &&
           check_can_save(given->junit, FILE_JUNIT, given->files, given->file_count, error) &&
           interrupt_catch(error);
}

static bool follow_plan(check_session *session, const check_arguments *given, bool *complete,
                        hdx_error *error)
{
    const hdx_rule *rule = rule_given(&given->input);
    if (given->file_count > 0 &&
        !check_files(session, given->files, given->file_count, given->input, error))
        return false;
    if (given->exhaustive)
        return check_exhaustively(session, rule, given->seconds, complete, error);
    if (given->seconds > 0 || given->count > 0)
        return check_fuzzed(session, rule, given->seed, given->seconds, given->count, error);
    return true;
}

/* A solver that was never judged has not passed. */
static bool require_coverage(const check_session *session, hdx_error *error)
{
    for (size_t i = 0; i < session->settings.solvers->count; i++) {
        const check_verdict total = verdict_of_solver(session, i);
        const char *label = session->settings.solvers->items[i].label;
        if (session->subjects[i].unusable.kind != HDX_ERROR_NONE) {
            *error = session->subjects[i].unusable;
            return false;
        }
        if (total.tried > total.undecided)
            continue;
        if (total.tried > 0)
            return HDX_FAIL(error, "%s was not checked: it reached a limit on every puzzle", label);
        if (total.skipped > 0)
            return HDX_FAIL(error,
                            "%s was not checked: no puzzle fits its judge's format and limits; "
                            "--rows, --cols and --length raise the limits",
                            label);
        return HDX_FAIL(error, "%s was not checked: no puzzle of these sizes was found", label);
    }
    return true;
}

static bool conclude(const check_session *session, const check_arguments *given, bool complete,
                     hdx_error *error)
{
    FILE *out = session->settings.out;
    if (session->settings.solvers->count > 1 && session->verdict_count > 0 &&
        !write_verdicts_table(out, session, error))
        return false;
    write_verdicts_text(out, session);
    if (interrupt_signal())
        (void)fputs("It was interrupted.\n", out);
    else if (given->exhaustive)
        (void)fputs(complete ? "That is every puzzle of those sizes.\n"
                             : "It stopped before the last puzzle of those sizes.\n",
                    out);
    return save_report(given->csv, FILE_CHECK_CSV, write_verdicts_csv, session, error) &&
           save_report(given->tap, FILE_TAP, write_verdicts_tap, session, error) &&
           save_report(given->junit, FILE_JUNIT, write_verdicts_junit, session, error) &&
           (interrupt_signal() || session_failures(session) > 0 ||
            require_coverage(session, error));
}

static exit_status check(const check_arguments *given, const char *replay)
{
    const bool report_on_stdout = is_standard_output(given->csv) ||
                                  is_standard_output(given->tap) ||
                                  is_standard_output(given->junit);
    const check_settings settings = {
        .solvers = &given->solvers.list,
        .limits = given->limits,
        .batch = given->solvers.batch,
        .sizes = given->sizes,
        .stone_on_exit = given->stone_on_exit,
        .exact = given->exact,
        .as_judged = given->tests != NULL,
        .reference_expansions = given->reference_expansions,
        .shrink_seconds = given->shrink_seconds,
        .folder = given->folder,
        .replay_command = replay,
        .out = report_on_stdout ? stderr : stdout,
    };
    check_session session;
    hdx_error error;
    bool complete = false;
    exit_status status = STATUS_OK;
    if (!session_start(&session, &settings, &error) ||
        !follow_plan(&session, given, &complete, &error) ||
        (given->tests && !interrupt_signal() && !write_test_set(&session, given->tests, &error)) ||
        !conclude(&session, given, complete, &error))
        status = cli_fail(&error);
    else if (session_failures(&session) > 0)
        status = STATUS_SOLVER_FAULT;
    session_free(&session);
    return status;
}

static exit_status run(int argc, char **argv)
{
    check_arguments given = check_defaults;
    if (argp_parse(&check_parser, argc, argv, 0, NULL, &given) != 0)
        return STATUS_SYSTEM;

    document replay = {0};
    hdx_error error;
    const bool ready = prepare(&given, &error) && write_replay_command(&replay, &given, &error);
    const exit_status status = ready ? check(&given, replay.text) : cli_fail(&error);
    document_free(&replay);

    solver_option_free(&given.solvers);
    plugin_option_free(&given.plugins);
    interrupt_pass_on();
    return status;
}

const cli_command check_command = {
    .name = "check",
    .summary = "Look for a puzzle that a solver gets wrong, and shrink it",
    .example = CHECK_EXAMPLE,
    .run = run,
};
