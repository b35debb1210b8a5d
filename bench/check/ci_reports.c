/* A session's verdicts as TAP and as JUnit's XML. */
#include <inttypes.h>
#include <string.h>

#include "bench/check/verdicts.h"
#include "bench/support/escape.h"
#include "bench/support/interrupt.h"
#include "bench/support/plural.h"

/* An unescaped '#' would start a directive, and could turn a failure into a TODO. */
static void escape_tap(FILE *out, const char *text)
{
    char *plain = escaped_copy(escape_terminal, text);
    for (const char *at = plain ? plain : "?"; *at; at++) {
        if (*at == '#')
            (void)fputs("\\x23", out);
        else
            (void)fputc(*at, out);
    }
    free(plain);
}

static void write_yaml_block(FILE *out, const check_verdict *verdict)
{
    (void)fprintf(out, "  ---\n  message: %s\n  puzzles: %" PRIu64 "\n  detail: |\n",
                  verdict->failure, verdict->tried);
    for (const char *line = verdict->explanation; line && *line;) {
        const size_t length = strcspn(line, "\n");
        (void)fprintf(out, "    %.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
    (void)fputs("  ...\n", out);
}

void write_verdicts_tap(FILE *out, const check_session *session)
{
    (void)fprintf(out, "TAP version 13\n1..%zu\n", session->verdict_count);
    for (size_t i = 0; i < session->verdict_count; i++) {
        const check_verdict *verdict = &session->verdicts[i];
        (void)fprintf(out, "%sok %zu - ", verdict->failure != NULL ? "not " : "", i + 1);
        escape_tap(out, session->settings.solvers->items[verdict->solver].label);
        (void)fputs(": ", out);
        escape_tap(out, verdict->group);
        if (verdict_is_skipped(verdict))
            (void)fprintf(out, " # SKIP %s", reason_for_skipping(session, verdict));
        (void)fputc('\n', out);
        if (verdict->failure != NULL)
            write_yaml_block(out, verdict);
    }
    if (interrupt_signal())
        (void)fputs("Bail out! Interrupted.\n", out);
    if (session->trouble.kind != HDX_ERROR_NONE) {
        (void)fputs("Bail out! ", out);
        escape_tap(out, session->trouble.message);
        (void)fputc('\n', out);
    }
    (void)fprintf(out, "# %" PRIu64 " distinct %ss\n", session_distinct(session),
                  session->problem->type->noun);
}

static void write_test_case(FILE *out, const check_session *session, const check_verdict *verdict)
{
    (void)fputs("    <testcase classname=\"", out);
    escape_xml(out, session->settings.solvers->items[verdict->solver].label);
    (void)fputs("\" name=\"", out);
    escape_xml(out, verdict->group);
    (void)fprintf(out, "\" time=\"%.3f\">\n", verdict->seconds);
    if (verdict->failure != NULL) {
        const char *name = verdict->failure;
        (void)fprintf(out, "      <failure type=\"%s\" message=\"%s\">", name, name);
        escape_xml(out, verdict->explanation ? verdict->explanation : "");
        (void)fputs("</failure>\n", out);
    } else if (verdict_is_skipped(verdict)) {
        (void)fprintf(out, "      <skipped message=\"%s\"/>\n",
                      reason_for_skipping(session, verdict));
    }
    (void)fprintf(out, "      <system-out>%" PRIu64 " %s%s</system-out>\n    </testcase>\n",
                  verdict->tried, session->problem->type->noun, plural(verdict->tried));
}

void write_verdicts_junit(FILE *out, const check_session *session)
{
    size_t skipped = 0;
    double seconds = 0;
    for (size_t i = 0; i < session->verdict_count; i++) {
        skipped += verdict_is_skipped(&session->verdicts[i]);
        seconds += session->verdicts[i].seconds;
    }
    (void)fprintf(out,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                  "  <testsuite name=\"holedox check\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
                  "skipped=\"%zu\" time=\"%.3f\">\n",
                  session->verdict_count, session_failures(session), skipped, seconds);
    for (size_t i = 0; i < session->verdict_count; i++)
        write_test_case(out, session, &session->verdicts[i]);
    if (session->trouble.kind != HDX_ERROR_NONE) {
        (void)fputs("    <system-err>", out);
        escape_xml(out, session->trouble.message);
        (void)fputs("</system-err>\n", out);
    }
    (void)fputs("  </testsuite>\n</testsuites>\n", out);
}
