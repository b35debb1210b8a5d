#include "bench/audit/audit.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <string.h>

#include "bench/draw/text.h"
#include "bench/report/units.h"
#include "bench/support/escape.h"
#include "support/array.h"

#define INDENT "    "

enum {
    WIDEST_NAME = 20,
};

static double ratio(double part, uint64_t whole)
{
    return whole ? part / (double)whole : NAN;
}

static readable estimate_text(uint32_t moves)
{
    readable number = {"a dead end"};
    if (moves != HDX_INFINITE)
        (void)snprintf(number.text, sizeof number.text, "%" PRIu32, moves);
    return number;
}

static const char *standing(bool declared, const counterexample *against)
{
    if (declared)
        return against->state ? "BROKEN" : "yes";
    return against->state ? "no" : "(yes)";
}

static void print_row(FILE *out, const heuristic_audit *audit, const audited_heuristic *heuristic,
                      size_t width)
{
    const hdx_heuristic_info *info = heuristic->info;
    (void)fprintf(out, "%*s", (int)(width - escape_terminal_within(out, info->name, width)), "");
    if (heuristic->crash_signal) {
        (void)fputs(heuristic->crash_signal == SIGALRM ? "  HANGS\n" : "  CRASHES\n", out);
        return;
    }
    (void)fprintf(
        out, "  %-10s  %-10s  %6s  %9s  %11" PRIu64 "  %8s  %8s\n",
        standing(info->admissible, &heuristic->overestimate),
        standing(info->consistent, &heuristic->inconsistency),
        readable_percent(ratio(heuristic->figures.share_sum, heuristic->figures.shares)).text,
        readable_percent(ratio((double)heuristic->figures.dead_ends_seen, audit->dead_ends)).text,
        heuristic->figures.must_expand,
        readable_seconds(ratio(heuristic->figures.estimate_seconds, audit->states)).text,
        readable_seconds(ratio(heuristic->figures.prepare_seconds, audit->puzzles)).text);
}

static void print_table(FILE *out, const heuristic_audit *audit)
{
    size_t width = strlen("heuristic");
    bool undeclared = false;
    for (size_t i = 0; i < audit->count; i++) {
        const audited_heuristic *heuristic = &audit->heuristics[i];
        width = HDX_MAX(width, HDX_MIN(terminal_width(heuristic->info->name), WIDEST_NAME));
        undeclared |= !heuristic->crash_signal &&
                      ((!heuristic->info->admissible && !heuristic->overestimate.state) ||
                       (!heuristic->info->consistent && !heuristic->inconsistency.state));
    }
    (void)fprintf(
        out, "%-*s  admissible  consistent   share  dead ends  must expand    a call  a puzzle\n",
        (int)width, "heuristic");
    for (size_t i = 0; i < audit->count; i++)
        print_row(out, audit, &audit->heuristics[i], width);
    (void)fputs("\nshare: the mean of estimate over true distance. dead ends: those that it sees.\n"
                "must expand: the states that A* expands with it, however it breaks ties.\n",
                out);
    if (undeclared)
        (void)fputs("(yes): it held here, but the heuristic does not promise it.\n", out);
}

static void print_related(FILE *out, const heuristic_audit *audit, size_t a, dominance wanted)
{
    size_t listed = 0;
    for (size_t b = wanted == DOMINANCE_EQUAL ? a : 0; b < audit->count; b++) {
        if (audit_dominance(audit, a, b) != wanted)
            continue;
        if (listed++ == 0) {
            (void)fputs(INDENT, out);
            escape_terminal(out, audit->heuristics[a].info->name);
            (void)fputs(wanted == DOMINANCE_EQUAL ? " equals " : " dominates ", out);
        } else {
            (void)fputs(", ", out);
        }
        escape_terminal(out, audit->heuristics[b].info->name);
    }
    if (listed > 0)
        (void)fputc('\n', out);
}

static void print_dominance(FILE *out, const heuristic_audit *audit)
{
    bool any = false;
    for (size_t pair = 0; pair < audit->count * audit->count; pair++)
        any |= audit_dominance(audit, pair / audit->count, pair % audit->count) != DOMINANCE_NONE;
    (void)fputs(any ? "\nOn these states, among the admissible heuristics:\n"
                    : "\nNo admissible heuristic dominates another.\n",
                out);
    for (size_t a = 0; a < audit->count; a++) {
        print_related(out, audit, a, DOMINANCE_ABOVE);
        print_related(out, audit, a, DOMINANCE_EQUAL);
    }
}

static void print_heading(FILE *out, const audited_heuristic *heuristic, bool fault)
{
    (void)fputs(fault ? "\nFAIL " : "\n", out);
    escape_terminal(out, heuristic->info->name);
}

static void print_state(FILE *out, const counterexample *example)
{
    (void)fprintf(out, INDENT "%s rule (" DRAWING_KEY ")\n\n", hdx_rule_name(example->state->rule));
    draw_puzzle(out, INDENT INDENT, example->state);
}

static void print_overestimate(FILE *out, const audited_heuristic *heuristic)
{
    const counterexample *example = &heuristic->overestimate;
    print_heading(out, heuristic, heuristic->info->admissible);
    (void)fprintf(
        out, " is not admissible: it estimates %s here, where the true distance is %" PRIu32 ".\n",
        estimate_text(example->estimate).text, example->distance);
    print_state(out, example);
}

static void print_inconsistency(FILE *out, const audited_heuristic *heuristic)
{
    const counterexample *example = &heuristic->inconsistency;
    print_heading(out, heuristic, heuristic->info->consistent);
    (void)fprintf(out, " is not consistent: it estimates %s here",
                  estimate_text(example->estimate).text);
    if (example->move)
        (void)fprintf(out, ", and %" PRIu32 " after the move %c.\n", example->next_estimate,
                      example->move);
    else
        (void)fputs(", on the exit.\n", out);
    print_state(out, example);
}

static void print_crash(FILE *out, const heuristic_audit *audit, const audited_heuristic *heuristic)
{
    print_heading(out, heuristic, true);
    if (heuristic->crash_signal == SIGALRM)
        (void)fprintf(out, " took more than %u s here.\n", audit->timeout);
    else
        (void)fprintf(out, " crashed here: %s.\n", strsignal(heuristic->crash_signal));
    if (heuristic->crash.state)
        print_state(out, &heuristic->crash);
}

void audit_print(FILE *out, const heuristic_audit *audit)
{
    (void)fprintf(out, "Puzzles: %" PRIu64 ". States: %" PRIu64 ". Dead ends: %" PRIu64 ".\n",
                  audit->puzzles, audit->states, audit->dead_ends);
    if (audit->skipped)
        (void)fprintf(out, "Left out, with more than %" PRIu32 " states: %" PRIu64 ".\n",
                      audit->state_limit, audit->skipped);
    (void)fputc('\n', out);
    print_table(out, audit);
    if (audit->count > 1)
        print_dominance(out, audit);
    bool kept = true;
    for (size_t i = 0; i < audit->count; i++) {
        const audited_heuristic *heuristic = &audit->heuristics[i];
        if (heuristic->overestimate.state)
            print_overestimate(out, heuristic);
        if (heuristic->inconsistency.state)
            print_inconsistency(out, heuristic);
        if (heuristic->crash_signal)
            print_crash(out, audit, heuristic);
        kept = kept && audit_promise_kept(heuristic);
    }
    if (kept)
        (void)fputs("\nEach heuristic is as it declares on every one of these states.\n", out);
}
