#include "bench/check/explain.h"

#include <inttypes.h>
#include <string.h>

#include "bench/check/save.h"
#include "bench/draw/text.h"
#include "bench/support/document.h"
#include "bench/support/escape.h"
#include "bench/support/shell.h"

#define INDENT "    "

enum {
    MOST_DRAWN = 4,
    MOST_MOVES_SHOWN = 2000,
};

static void write_puzzle(FILE *out, const test_case *item)
{
    const hdx_puzzle *puzzle = item->puzzle;
    (void)fprintf(out, "%" PRId32 "x%" PRId32 ", length %" PRIu32 ", %s rule", puzzle->board->rows,
                  puzzle->board->cols, puzzle->length, hdx_rule_name(puzzle->rule));
    if (puzzle->listing && puzzle->listing->count > 0)
        (void)fputs(puzzle->listing->count > hdx_board_count_stones(puzzle->board)
                        ? ", with a stone listed more than once"
                        : ", with the stones not listed row by row",
                    out);
    (void)fputs("\n\n", out);
    draw_puzzle(out, INDENT INDENT, puzzle);
    (void)fputc('\n', out);
}

static void write_cases(FILE *out, const failing_input *proof)
{
    const size_t count = proof->cases.count;
    for (size_t i = 0; i < count; i++) {
        if (count > MOST_DRAWN && i != proof->found.index)
            continue;
        (void)fputs(INDENT, out);
        if (count > 1)
            (void)fprintf(out, "Case %zu of %zu in one process%s: ", i + 1, count,
                          i == proof->found.index ? ", where it fails" : "");
        write_puzzle(out, &proof->cases.items[i]);
    }
    (void)fputs(INDENT "(" DRAWING_KEY ")\n", out);
}

static void write_claim(FILE *out, const char *label, const failure *found,
                        const hdx_limits *limits)
{
    (void)fputs(INDENT, out);
    escape_terminal(out, label);
    (void)fputc(' ', out);
    escape_terminal(out, found->detail);
    if (found->kind == HDX_STOP_TIME_LIMIT)
        (void)fprintf(out, " (the limit is %g s)", limits->seconds);
    (void)fputs(".\n", out);
}

static void write_evidence(FILE *out, const evidence *known)
{
    if (evidence_is_settled(known))
        (void)fprintf(out, INDENT "The right answer, by %s, is %" PRId64, proof_name(known->proof),
                      answer_of_cost(known->upper));
    else
        (void)fprintf(out, INDENT "No reference finished. The right answer is at least %" PRIu32,
                      distance_of_cost(known->lower));
    if (!evidence_is_settled(known) && known->solution)
        (void)fprintf(out, " and at most %" PRIu32, distance_of_cost(known->upper));
    if (known->solution && known->solution[0])
        (void)fprintf(out, ": %.*s%s\n", MOST_MOVES_SHOWN, known->solution,
                      known->upper > MOST_MOVES_SHOWN ? "..." : "");
    else
        (void)fputs(known->solution              ? ".\n"
                    : evidence_is_settled(known) ? ": there is no way out.\n"
                                                 : ", or -1.\n",
                    out);
}

static void write_notes(FILE *out, const check_subject *subject, const failing_input *proof)
{
    if (subject->styles[proof->cases.items[0].puzzle->rule] == READS_NOTHING)
        (void)fputs(INDENT
                    "It fails on the easiest of puzzles too. Under --rule strict it must read "
                    "POJ's format,\n" INDENT "and under --rule follow the grid format.\n",
                    out);
    else if (proof->cases.count > 1 && proof->shrunk && proof->cases.count <= MOST_DRAWN)
        (void)fputs(INDENT "It takes more than one case, so look for state that is left over.\n",
                    out);
    if (!proof->repeats)
        (void)fputs(INDENT "It did not fail when it was given the same input again.\n", out);
    else if (proof->cut_short)
        (void)fputs(INDENT "Shrinking stopped early: --shrink-seconds gives it longer.\n", out);
}

static void write_range(FILE *out, const char *name, hdx_range range)
{
    if (range.high)
        (void)fprintf(out, " %s %s", name, hdx_range_format(range, HDX_RANGE_WHOLE).text);
}

static void write_replay(FILE *out, const check_settings *settings, const solver_config *who,
                         const char *path)
{
    static const char *const options[] = {[SOLVER_IN_WORKER] = "--solver",
                                          [SOLVER_AS_PROCESS] = "--process",
                                          [SOLVER_EXTERNAL] = "--external"};
    (void)fprintf(out, INDENT "Replay: %s", settings->replay_command);
    (void)fprintf(out, " %s ", options[who->kind]);
    if (who->kind == SOLVER_EXTERNAL || strcmp(who->label, who->text) != 0) {
        escape_shell(out, who->label);
        (void)fputc('=', out);
    }
    escape_shell(out, who->text);
    if (who->kind == SOLVER_EXTERNAL && who->promise != HDX_PROMISE_EXACT) {
        (void)fputs(" --promise ", out);
        escape_shell(out, who->label);
        (void)fprintf(out, who->promise == HDX_PROMISE_LEGAL ? "=legal" : "=%.15g", who->promise);
    }
    if (solver_is_program(who)) {
        write_range(out, "--rows", settings->sizes.rows);
        write_range(out, "--cols", settings->sizes.cols);
        write_range(out, "--length", settings->sizes.length);
    }
    (void)fputs(path[0] == '-' && path[1] ? " -- " : " ", out);
    escape_shell(out, path);
    (void)fputc('\n', out);
}

static void write_heading(FILE *out, const char *label, const check_verdict *verdict, bool shrunk)
{
    (void)fputs("FAIL ", out);
    escape_terminal(out, label);
    (void)fprintf(out, ": %s on puzzle %" PRIu64 "%s (", verdict->failure, verdict->tried,
                  verdict->found.found.by_relation ? " or on a form of it" : "");
    escape_terminal(out, verdict->group);
    (void)fputs(shrunk ? "), shrunk to:\n" : "):\n", out);
}

/* The failure is shown even where it cannot be saved. */
bool explain_failure(check_session *session, check_verdict *verdict, failing_input *proof,
                     bool save, hdx_error *error)
{
    const check_settings *settings = &session->settings;
    const solver_config *who = &settings->solvers->items[verdict->solver];
    test_case *shown = &proof->cases.items[proof->found.index];
    document text;
    if (!validator_gather(&session->validator, shown->puzzle, &shown->known, EFFORT_THOROUGH,
                          error) ||
        !document_start(&text, error))
        return false;
    write_heading(text.out, who->label, verdict, proof->shrunk);
    write_cases(text.out, proof);
    write_claim(text.out, who->label, &proof->found, &settings->limits);
    write_evidence(text.out, &shown->known);
    write_notes(text.out, &session->subjects[verdict->solver], proof);

    char *path = save ? save_failing_input(settings->folder, who->label, proof, error) : NULL;
    if (path) {
        (void)fputs(INDENT "Saved as ", text.out);
        escape_terminal(text.out, path);
        (void)fputc('\n', text.out);
    }
    if (path || !save)
        write_replay(text.out, settings, who, save ? path : verdict->group);
    const bool ok = document_finish(&text, error) && (path || !save);
    free(path);
    verdict->explanation = text.text;
    if (text.text)
        (void)fprintf(settings->out, "%s\n", text.text);
    (void)fflush(settings->out);
    return ok;
}
