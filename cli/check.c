#include <inttypes.h>
#include <string.h>

#include "bench/check/instance_plans.h"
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
    const problem *p = solver_list_problem(&given->solvers.list);
    if (p != problem_default()) {
        (void)fputs(" --problem ", out);
        const char *path = json_string_value(json_object_get(p->description, "path"));
        escape_shell(out, path ? path : p->name);
    }
    (void)fputs(given->by_cpu_time ? " --clock cpu" : "", out);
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

static const char *label_at(const void *list, size_t index)
{
    const solver_list *all = list;
    return index < all->count ? all->items[index].label : NULL;
}

static bool find_reference(const check_arguments *given, size_t *reference, hdx_error *error)
{
    const solver_list *all = &given->solvers.list;
    if (given->reference)
        return hdx_names_find((hdx_names){"solver", "solvers", label_at, all}, given->reference,
                              reference, error);
    const problem *p = solver_list_problem(all);
    return !given->generator || !problem_needs_answer_files(p) ||
           HDX_FAIL(error,
                    "the problem %s needs an answer for each instance, so --generator needs "
                    "--reference LABEL",
                    p->name);
}

static bool prepare(check_arguments *given, size_t *reference, hdx_error *error)
{
    solver_list *all = &given->solvers.list;
    if (all->count == 0 && !add_default_solvers(all, given->plugins.registry, error))
        return false;
    return solver_option_finish(&given->solvers, &given->plugins, error) &&
           find_reference(given, reference, error) &&
           (given->folder == check_defaults.folder ||
            check_folder("--output", given->folder, error)) &&
           (!given->tests || check_folder("--tests", given->tests, error)) &&
           check_can_save(given->csv, FILE_CHECK_CSV, given->files, given->file_count, error) &&
           check_can_save(given->tap, FILE_TAP, given->files, given->file_count, error) &&
           check_can_save(given->junit, FILE_JUNIT, given->files, given->file_count, error) &&
           interrupt_catch(error);
}

static bool check_puzzles(check_session *session, const check_arguments *given, bool *complete,
                          hdx_error *error)
{
    const hdx_rule *rule = rule_given(&given->input);
    queue_start(session);
    if (given->file_count > 0 &&
        !check_files(session, given->files, given->file_count, given->input, error))
        return false;
    if (given->exhaustive)
        return check_exhaustively(session, rule, given->seconds, complete, error);
    if (given->seconds > 0 || given->count > 0)
        return check_fuzzed(session, rule, given->seed, given->seconds, given->count, error);
    return true;
}

static bool follow_plan(check_session *session, const check_arguments *given, bool *complete,
                        hdx_error *error)
{
    if (session->problem == problem_default())
        return check_puzzles(session, given, complete, error) &&
               (!given->tests || interrupt_signal() || write_test_set(session, error));
    const instance_request request = {given->files, given->file_count, .id = given->input.id};
    const stress_plan plan = {given->generator_sizes, (uint32_t)given->seed, given->seconds,
                              given->count};
    return check_instances(session, &request, plan, error);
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
        if (verdict_judged(&total) > 0)
            continue;
        if (total.tried > 0 || session->problem != problem_default())
            return HDX_FAIL(error, "%s was not checked: %s", label,
                            reason_for_skipping(session, &total));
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
           save_report(given->junit, FILE_JUNIT, write_verdicts_junit, session, error);
}

static exit_status status_of_session(const check_session *session)
{
    const bool has_trouble = session->trouble.kind != HDX_ERROR_NONE;
    const exit_status status = has_trouble ? cli_fail(&session->trouble) : STATUS_OK;
    hdx_error error;
    if (session_failures(session) > 0)
        return STATUS_SOLVER_FAULT;
    return has_trouble || interrupt_signal() || require_coverage(session, &error)
               ? status
               : cli_fail(&error);
}

static exit_status check(const check_arguments *given, size_t reference, const char *replay)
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
        .by_cpu_time = given->by_cpu_time,
        .repeats = given->repeats,
        .generator = given->generator,
        .reference = reference,
        .tests = given->tests,
        .reference_expansions = given->reference_expansions,
        .shrink_seconds = given->shrink_seconds,
        .folder = given->folder,
        .replay_command = replay,
        .out = report_on_stdout ? stderr : stdout,
    };
    check_session session;
    hdx_error error;
    bool complete = false;
    const bool ok = session_start(&session, &settings, &error) &&
                    follow_plan(&session, given, &complete, &error) &&
                    conclude(&session, given, complete, &error);
    (void)fflush(settings.out);
    const exit_status status = ok ? status_of_session(&session) : cli_fail(&error);
    session_free(&session);
    return status;
}

static exit_status run(int argc, char **argv)
{
    check_arguments given = check_defaults;
    if (argp_parse(&check_parser, argc, argv, 0, NULL, &given) != 0)
        return STATUS_SYSTEM;

    document replay = {0};
    size_t reference = NO_REFERENCE;
    hdx_error error;
    const bool ready =
        prepare(&given, &reference, &error) && write_replay_command(&replay, &given, &error);
    const exit_status status = ready ? check(&given, reference, replay.text) : cli_fail(&error);
    document_free(&replay);

    solver_option_free(&given.solvers);
    plugin_option_free(&given.plugins);
    interrupt_pass_on();
    return status;
}

const cli_command check_command = {
    .name = "check",
    .summary = "Look for an input that a solver gets wrong, and shrink it",
    .example = CHECK_EXAMPLE,
    .run = run,
};
