#include "bench/check/verdicts.h"

#include <inttypes.h>
#include <string.h>

#include "bench/report/table.h"
#include "bench/support/escape.h"
#include "bench/support/plural.h"
#include "support/array.h"

enum {
    MOST_COLUMNS = 16,
};

static const char *label_of(const check_session *session, const check_verdict *verdict)
{
    return session->settings.solvers->items[verdict->solver].label;
}

uint64_t verdict_judged(const check_verdict *verdict)
{
    return verdict->tried - verdict->undecided - verdict->unjudged;
}

static uint64_t count_unconfirmed(const check_verdict *verdict)
{
    uint64_t count = 0;
    for (answer_doubt doubt = 0; doubt < DOUBT_COUNT; doubt++)
        count += verdict->unconfirmed[doubt];
    return count;
}

bool verdict_is_skipped(const check_verdict *verdict)
{
    return verdict->failure == NULL && verdict_judged(verdict) == 0;
}

static bool is_snake(const check_session *session)
{
    return session->problem == problem_default();
}

static const hdx_error *unusable(const check_session *session, size_t solver)
{
    const hdx_error *why = &session->subjects[solver].unusable;
    return why->kind == HDX_ERROR_NONE ? NULL : why;
}

const char *reason_for_skipping(const check_session *session, const check_verdict *verdict)
{
    if (unusable(session, verdict->solver))
        return "it could not be run";
    if (verdict->unjudged > 0)
        return "the checker or the reference failed";
    if (verdict->tried > 0)
        return is_snake(session) ? "it reached a limit on every puzzle"
                                 : "it reached a limit on every instance";
    if (verdict->skipped > 0)
        return is_snake(session) ? "no puzzle is within its judge's limits"
                                 : "the reference reached a limit";
    return "it was not reached";
}

check_verdict verdict_of_solver(const check_session *session, size_t solver)
{
    check_verdict total = {.solver = solver};
    for (size_t i = solver; i < session->verdict_count; i += session->settings.solvers->count) {
        const check_verdict *verdict = &session->verdicts[i];
        total.tried += verdict->tried;
        total.skipped += verdict->skipped;
        total.undecided += verdict->undecided;
        total.unjudged += verdict->unjudged;
        for (answer_doubt doubt = 0; doubt < DOUBT_COUNT; doubt++)
            total.unconfirmed[doubt] += verdict->unconfirmed[doubt];
        if (total.failure == NULL)
            total.failure = verdict->failure;
    }
    return total;
}

/* What was shown of a solver that has not failed. */
static void write_passes(FILE *out, const check_session *session, const check_verdict *total)
{
    static const struct {
        const char *verdict, *reason;
    } doubts[DOUBT_COUNT] = {
        [DOUBT_NO_SEARCH] = {"not refuted", " that no plain search finished"},
        [DOUBT_NO_MOVES] = {"not refuted", " where it printed no moves to show so long a solution"},
        [DOUBT_AGREES_WITH_REFERENCE] = {"not refuted", " by the reference"},
        [DOUBT_IS_REFERENCE] = {"trusted", ", as the reference"},
        [DOUBT_MAY_NOT_BE_BEST] = {"not refuted", " where its solution passed the check, but no "
                                                  "optimum is proved"},
        [DOUBT_AGREES_WITH_OTHERS] = {"not refuted", " by the other solvers"},
        [DOUBT_NOTHING_TO_COMPARE] = {"not refuted",
                                      " where there was nothing to check it against"},
        [DOUBT_NO_ANSWERS] = {"finished", ", but the problem has no answers to check"},
    };
    const char *noun = session->problem->type->noun;
    const uint64_t right = verdict_judged(total) - count_unconfirmed(total);
    char mark = ':';
    if (verdict_is_skipped(total))
        (void)fputs(": no verdict", out);
    if (right > 0) {
        (void)fprintf(out, ": %s on %" PRIu64 " %s%s",
                      session->subjects[total->solver].test_runner.promise == HDX_PROMISE_EXACT
                          ? "right"
                          : "keeps its promise",
                      right, noun, plural(right));
        mark = ';';
    }
    for (answer_doubt doubt = 0; doubt < DOUBT_COUNT; doubt++) {
        const uint64_t count = total->unconfirmed[doubt];
        if (count == 0)
            continue;
        (void)fprintf(out, "%c %s on %" PRIu64 " %s%s%s", mark, doubts[doubt].verdict, count, noun,
                      plural(count), doubts[doubt].reason);
        mark = ';';
    }
}

static void write_failures(FILE *out, const check_session *session, const check_verdict *total)
{
    const size_t solvers = session->settings.solvers->count;
    size_t failed = 0;
    for (size_t i = total->solver; i < session->verdict_count; i += solvers)
        failed += session->verdicts[i].failure != NULL;
    (void)fprintf(out, ": %s", total->failure);
    if (session->verdict_count > solvers && !session->settings.tests)
        (void)fprintf(out, "; it fails %zu of %zu tests", failed, session->verdict_count / solvers);
}

static void write_solver_line(FILE *out, const check_session *session, size_t solver)
{
    const check_verdict total = verdict_of_solver(session, solver);
    (void)fputs(total.failure != NULL        ? "FAIL "
                : verdict_is_skipped(&total) ? "none "
                : total.unjudged > 0         ? "part "
                                             : "ok   ",
                out);
    escape_terminal(out, label_of(session, &total));
    if (!total.failure && unusable(session, solver)) {
        (void)fputs(": ", out);
        escape_terminal(out, unusable(session, solver)->message);
        (void)fputc('\n', out);
        return;
    }
    (total.failure ? write_failures : write_passes)(out, session, &total);
    if (session->subjects[solver].test_runner.batch == 1)
        (void)fputs(", as a program that reads a single case", out);
    if (total.undecided > 0)
        (void)fprintf(out, "; reached a limit on %" PRIu64 " more", total.undecided);
    if (total.unjudged > 0)
        (void)fprintf(out, "; not judged on %" PRIu64 " where the checker or the reference failed",
                      total.unjudged);
    if (total.skipped > 0)
        (void)fprintf(out, "; not given %" PRIu64 " %s", total.skipped,
                      is_snake(session) ? "beyond its judge's limits or format"
                                        : "on which the reference reached a limit");
    (void)fputc('\n', out);
}

void write_verdicts_text(FILE *out, const check_session *session)
{
    const size_t solvers = session->settings.solvers->count;
    for (size_t solver = 0; solver < solvers; solver++)
        write_solver_line(out, session, solver);
    const uint64_t distinct = session_distinct(session);
    (void)fprintf(out, "Tried %" PRIu64 " distinct %s%s (", distinct, session->problem->type->noun,
                  plural(distinct));
    if (session->verdict_count == solvers)
        escape_terminal(out, session->verdicts[0].group);
    else if (solvers > 0)
        (void)fprintf(out, "%zu tests", session->verdict_count / solvers);
    (void)fputs(").\n", out);
    const char *lead = "Judged: ";
    for (size_t source = HDX_COUNT_OF(session->distinct); is_snake(session) && source-- > 0;) {
        if (session->distinct[source] == 0)
            continue;
        (void)fprintf(out, "%s%" PRIu64 " by %s", lead, session->distinct[source],
                      source == HDX_PROOF_NONE ? "bounds and relations"
                                               : proof_name((hdx_proof)source));
        lead = ", ";
    }
    if (lead[0] == ',')
        (void)fputs(".\n", out);
}

static const char *cell_of(const check_session *session, const check_verdict *verdict)
{
    if (verdict->failure)
        return verdict->failure;
    if (unusable(session, verdict->solver))
        return session->subjects[verdict->solver].test_runner.cannot_start ? "cannot start"
                                                                           : "not run";
    if (verdict_is_skipped(verdict) || verdict->unjudged > 0)
        return "not judged";
    return !session->problem->has_answers ? "finished"
           : count_unconfirmed(verdict)   ? "not refuted"
                                          : "ok";
}

static bool has_failure(const check_session *session, size_t first_verdict)
{
    for (size_t i = 0; i < session->settings.solvers->count; i++)
        if (session->verdicts[first_verdict + i].failure)
            return true;
    return false;
}

/* A file's name, with its folder where another column's file has the same. */
static const char *title_of(const check_session *session, const size_t *columns, size_t count,
                            size_t column)
{
    const char *group = session->verdicts[columns[column]].group;
    for (size_t i = 0; i < count; i++)
        if (i != column &&
            strcmp(basename(session->verdicts[columns[i]].group), basename(group)) == 0)
            return group;
    return basename(group);
}

bool write_verdicts_table(FILE *out, const check_session *session, hdx_error *error)
{
    const size_t solvers = session->settings.solvers->count;
    const bool shows_all = session->verdict_count / solvers <= MOST_COLUMNS;
    size_t columns[MOST_COLUMNS], count = 0;
    for (size_t i = 0; i < session->verdict_count && count < MOST_COLUMNS; i += solvers)
        if (shows_all || has_failure(session, i))
            columns[count++] = i;
    if (count == 0)
        return true;
    if (!shows_all)
        (void)fprintf(out, "The first tests with a failure, of %zu in all; --csv has every one:\n",
                      session->verdict_count / solvers);
    table t = {.columns = 1 + count};
    table_add(&t, "Solver");
    for (size_t i = 0; i < count; i++) {
        const char *title = title_of(session, columns, count, i);
        table_addf(&t, "%.*s", (int)strcspn(title, ","), title);
    }
    for (size_t solver = 0; solver < solvers; solver++) {
        table_add(&t, session->settings.solvers->items[solver].label);
        for (size_t i = 0; i < count; i++)
            table_add(&t, cell_of(session, &session->verdicts[columns[i] + solver]));
    }
    return table_print(out, &t, STYLE_TERMINAL, error);
}

void write_verdicts_csv(FILE *out, const check_session *session)
{
    const size_t solvers = session->settings.solvers->count;
    (void)fputs("solver", out);
    for (size_t i = 0; i < session->verdict_count; i += solvers) {
        (void)fputc(',', out);
        escape_csv(out, session->verdicts[i].group);
    }
    for (size_t solver = 0; solver < solvers; solver++) {
        (void)fputc('\n', out);
        escape_csv(out, session->settings.solvers->items[solver].label);
        for (size_t i = solver; i < session->verdict_count; i += solvers)
            (void)fprintf(out, ",%s", cell_of(session, &session->verdicts[i]));
    }
    (void)fputc('\n', out);
}
