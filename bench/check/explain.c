#include "bench/check/explain.h"

#include <inttypes.h>
#include <string.h>

#include "bench/support/escape.h"
#include "bench/support/plural.h"
#include "bench/support/shell.h"
#include "support/array.h"

static const solver_config *solver_of(const check_session *session, const check_verdict *verdict)
{
    return &session->settings.solvers->items[verdict->solver];
}

void explain_heading(FILE *out, const check_session *session, const check_verdict *verdict)
{
    (void)fputs("FAIL ", out);
    escape_terminal(out, solver_of(session, verdict)->label);
    (void)fprintf(out, ": %s on ", verdict->failure);
}

void explain_claim(FILE *out, const check_session *session, const check_verdict *verdict,
                   const failure *found)
{
    const check_settings *settings = &session->settings;
    (void)fputs(INDENT, out);
    escape_terminal(out, solver_of(session, verdict)->label);
    (void)fputc(' ', out);
    escape_terminal(out, found->detail);
    if (found->kind == HDX_STOP_TIME_LIMIT)
        (void)fprintf(out, " (the limit is %g s%s)", settings->limits.seconds,
                      settings->by_cpu_time ? " of CPU time" : "");
    (void)fputs(".\n", out);
}

void explain_doubts(FILE *out, const check_verdict *verdict, bool cut_short)
{
    const failure_rate rate = verdict->rate;
    if (is_flaky(rate))
        (void)fprintf(out,
                      INDENT "The failure is flaky: this input failed in the same way in %" PRIu32
                             " of %" PRIu32 " more runs.%s\n",
                      rate.failures, rate.runs, rate.failures ? "" : " A replay may well pass.");
    else if (cut_short)
        (void)fputs(INDENT "Shrinking stopped early: --shrink-seconds gives it longer.\n", out);
}

static void write_range(FILE *out, const char *name, hdx_range range)
{
    if (range.high)
        (void)fprintf(out, " %s %s", name, hdx_range_format(range, HDX_RANGE_WHOLE).text);
}

static void write_solver(FILE *out, const check_session *session, const solver_config *who)
{
    static const char *const options[] = {[SOLVER_IN_WORKER] = "--solver",
                                          [SOLVER_AS_PROCESS] = "--process",
                                          [SOLVER_EXTERNAL] = "--external"};
    (void)fprintf(out, " %s ", options[who->kind]);
    if (who->kind == SOLVER_EXTERNAL || strcmp(who->label, who->text) != 0) {
        escape_shell(out, who->label);
        (void)fputc('=', out);
    }
    escape_shell(out, who->text);
    if (who->kind != SOLVER_EXTERNAL || who->promise == session->problem->promise)
        return;
    (void)fputs(" --promise ", out);
    escape_shell(out, who->label);
    if (who->promise == HDX_PROMISE_EXACT || who->promise == HDX_PROMISE_LEGAL)
        (void)fputs(who->promise == HDX_PROMISE_LEGAL ? "=legal" : "=exact", out);
    else
        (void)fprintf(out, "=%.15g", who->promise);
}

void explain_replay(FILE *out, const check_session *session, const check_verdict *verdict,
                    const char *path, bool was_saved, bool needs_others)
{
    const check_settings *settings = &session->settings;
    const solver_list *all = settings->solvers;
    if (was_saved) {
        (void)fputs(INDENT "Saved as ", out);
        escape_terminal(out, path);
        (void)fputc('\n', out);
    }
    (void)fprintf(out, INDENT "Replay: %s", settings->replay_command);
    if (is_flaky(verdict->rate))
        (void)fprintf(out, " --repeat %" PRIu32,
                      HDX_MAX(runs_to_show(verdict->rate), settings->repeats));
    for (size_t i = 0; i < all->count; i++)
        if (i == verdict->solver || (needs_others && session_is_usable(session, i)))
            write_solver(out, session, &all->items[i]);
    if (needs_others && settings->reference != NO_REFERENCE) {
        (void)fputs(" --reference ", out);
        escape_shell(out, all->items[settings->reference].label);
    }
    if (solver_is_program(solver_of(session, verdict))) {
        write_range(out, "--rows", settings->sizes.rows);
        write_range(out, "--cols", settings->sizes.cols);
        write_range(out, "--length", settings->sizes.length);
    }
    if (path) {
        (void)fputs(path[0] == '-' && path[1] ? " -- " : " ", out);
        escape_shell(out, path);
    }
    (void)fputc('\n', out);
}

bool explain_finish(document *text, const check_session *session, check_verdict *verdict,
                    bool is_shown, hdx_error *error)
{
    const bool ok = document_finish(text, error);
    verdict->explanation = text->text;
    if (text->text && is_shown)
        (void)fprintf(session->settings.out, "%s\n", text->text);
    (void)fflush(session->settings.out);
    return ok;
}

void explain_coverage(const check_session *session, const check_verdict *verdict, bool is_covered)
{
    FILE *out = session->settings.out;
    if (is_covered && !is_flaky(verdict->rate))
        return;
    (void)fputs(
        is_covered ? "A judge, which runs each test once, may miss the flaky failure of "
        : session->problem == problem_default()
            ? "No test within the judge's limits, with confirmed answers, shows the failure of "
            : "No test with a known answer shows the failure of ",
        out);
    escape_terminal(out, solver_of(session, verdict)->label);
    (void)fputs(".\n", out);
}

void explain_tests_written(const check_session *session, size_t count)
{
    FILE *out = session->settings.out;
    (void)fprintf(out, "Wrote %zu test%s to ", count, plural(count));
    escape_terminal(out, session->settings.tests);
    (void)fputs(".\n\n", out);
}
