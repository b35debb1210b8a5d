#include "bench/check/explain_puzzle.h"

#include <inttypes.h>

#include "bench/check/explain.h"
#include "bench/check/save.h"
#include "bench/draw/text.h"
#include "bench/support/escape.h"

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
    else if (proof->cases.count > 1 && proof->shrunk && proof->cases.count <= MOST_DRAWN &&
             !is_flaky(proof->rate))
        (void)fputs(INDENT "It takes more than one case, so look for state that is left over.\n",
                    out);
}

static void write_heading(FILE *out, const check_session *session, const check_verdict *verdict,
                          const failing_input *proof)
{
    explain_heading(out, session, verdict);
    if (proof->is_probe) {
        (void)fputs("an easy puzzle, which it was given before the tests:\n", out);
        return;
    }
    (void)fprintf(out, "puzzle %" PRIu64 "%s (", verdict->tried,
                  verdict->by_relation ? " or on a form of it" : "");
    escape_terminal(out, verdict->group);
    (void)fputs(proof->shrunk ? "), shrunk to:\n" : "):\n", out);
}

/* The failure is shown even where it cannot be saved. */
bool explain_puzzles(check_session *session, check_verdict *verdict, failing_input *proof,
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
    write_heading(text.out, session, verdict, proof);
    write_cases(text.out, proof);
    explain_claim(text.out, session, verdict, &proof->found);
    write_evidence(text.out, &shown->known);
    write_notes(text.out, &session->subjects[verdict->solver], proof);
    explain_doubts(text.out, verdict, proof->cut_short);

    char *path = save ? save_failing_input(settings->folder, who->label, proof, error) : NULL;
    const bool ok = path || !save;
    if (ok)
        explain_replay(text.out, session, verdict, save ? path : verdict->group, save,
                       proof->found.disputed);
    free(path);
    return explain_finish(&text, session, verdict, true, error) && ok;
}
