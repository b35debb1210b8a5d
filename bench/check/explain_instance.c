#include "bench/check/explain_instance.h"

#include <inttypes.h>
#include <string.h>

#include "bench/check/explain.h"
#include "bench/check/save.h"
#include "bench/support/escape.h"
#include "bench/support/plural.h"
#include "bench/support/template.h"
#include "problems/files/words.h"
#include "support/error.h"

enum {
    EXCERPT_BYTES = 4096,
    EXCERPT_LINES = 12,
    EXCERPT_COLUMNS = 88,
    WORD_SHOWN = 40,
};

static const char *label_of(const check_session *session, size_t solver)
{
    return session->settings.solvers->items[solver].label;
}

static void write_lines(FILE *out, char *rest, bool goes_on)
{
    for (size_t lines = 0; rest && *rest && lines < EXCERPT_LINES; lines++) {
        char *line = strsep(&rest, "\n");
        size_t size = strlen(line);
        size -= size > 0 && line[size - 1] == '\r';
        line[size > EXCERPT_COLUMNS ? EXCERPT_COLUMNS : size] = '\0';
        (void)fputs(INDENT INDENT, out);
        escape_terminal(out, line);
        (void)fputs(size > EXCERPT_COLUMNS ? "...\n" : "\n", out);
    }
    (void)fputs(goes_on || (rest && *rest) ? INDENT INDENT "...\n" : "", out);
}

/* The start of a file, under the title and the name. One that is not there is left out. */
static void write_excerpt(FILE *out, const char *title, const char *name, const char *path)
{
    FILE *file = path ? fopen(path, "re") : NULL;
    if (!file)
        return;
    char text[EXCERPT_BYTES + 1];
    const size_t size = fread(text, 1, EXCERPT_BYTES, file);
    const bool goes_on = getc(file) != EOF;
    (void)fclose(file);
    text[size] = '\0';
    (void)fprintf(out, INDENT "%s", title);
    escape_terminal(out, name);
    const bool is_text = strlen(text) == size;
    (void)fputs(size == 0 ? " is empty.\n" : is_text ? ":\n" : " is not text.\n", out);
    if (is_text)
        write_lines(out, text, goes_on);
}

static void write_word(FILE *out, const char *label, word_reader *words)
{
    escape_terminal(out, label);
    if (words->size == 0) {
        (void)fputs(" has ended", out);
        return;
    }
    words->text[WORD_SHOWN] = '\0';
    (void)fputs(" has '", out);
    escape_terminal(out, words->text);
    (void)fprintf(out, "%s' on line %" PRIu64, words->size > WORD_SHOWN ? "..." : "", words->line);
}

static bool write_difference(FILE *out, const check_session *session, const instance_test *test,
                             size_t solver, size_t rival, hdx_error *error)
{
    char paths[2][PATH_MAX];
    word_reader own = {0}, other = {0};
    const bool ok = words_open(&own, instance_test_output(test, solver, paths[0]), error) &&
                    words_open(&other, instance_test_output(test, rival, paths[1]), error);
    for (bool more = ok; more;) {
        more = words_next(&own);
        (void)words_next(&other);
        if (own.size == other.size && memcmp(own.text, other.text, own.size) == 0)
            continue;
        (void)fputs(INDENT "The outputs first differ where ", out);
        write_word(out, label_of(session, solver), &own);
        (void)fputs(" and ", out);
        write_word(out, label_of(session, rival), &other);
        (void)fputs(".\n", out);
        break;
    }
    return words_close(&own, words_close(&other, ok, error), error);
}

static void write_origin(FILE *out, const check_session *session, const instance_test *test)
{
    const char *generator = session->settings.generator;
    if (!test->command) {
        escape_terminal(out, test->file->id);
        return;
    }
    (void)fputs("a generated instance", out);
    if (template_names(generator, "seed"))
        (void)fprintf(out, ", seed %" PRIu32, test->seed);
    if (template_names(generator, "size"))
        (void)fprintf(out, ", size %" PRIu64, test->size);
}

static void write_summary(FILE *out, const check_session *session, const check_verdict *verdict,
                          const instance_test *test)
{
    explain_heading(out, session, verdict);
    write_origin(out, session, test);
    if (test->file->path)
        (void)fprintf(out, " (%" PRIu64 " byte%s)", test->file->bytes, plural(test->file->bytes));
    (void)fputs(":\n", out);
    explain_claim(out, session, verdict, &test->outcomes[verdict->solver].found);
}

static bool write_files(FILE *out, const check_session *session, const instance_test *test,
                        size_t solver, hdx_error *error)
{
    const test_outcome *outcome = &test->outcomes[solver];
    const size_t rival = outcome->rival;
    char path[PATH_MAX];
    if (rival != NO_RIVAL && outcome->answers_in_text &&
        !write_difference(out, session, test, solver, rival, error))
        return false;
    write_excerpt(out, "The input", "", test->file->path);
    write_excerpt(out, "The output of ", label_of(session, solver),
                  instance_test_output(test, solver, path));
    if (rival != NO_RIVAL)
        write_excerpt(out, "The output of ", label_of(session, rival),
                      instance_test_output(test, rival, path));
    else if (test->borrows_answer)
        write_excerpt(out, "The answer, by the reference ",
                      label_of(session, session->settings.reference), test->file->answer_path);
    else
        write_excerpt(out, "The answer", "", test->file->answer_path);
    return true;
}

/* The id is the path as it was typed, unless that is no UTF-8. */
static const char *path_to_type(const file_instance *file)
{
    return file->path && is_same_file(file->id, file->path) && strcmp(file->id, "-") != 0
               ? file->id
               : file->path;
}

/* The failure is shown even where it cannot be saved. */
bool explain_instance(check_session *session, check_verdict *verdict, const instance_test *test,
                      instance_notes notes, hdx_error *error)
{
    const test_outcome *outcome = &test->outcomes[verdict->solver];
    const bool saves = test->command != NULL;
    document text;
    if (!document_start(&text, error))
        return false;
    write_summary(text.out, session, verdict, test);
    bool ok = write_files(text.out, session, test, verdict->solver, error);
    explain_doubts(text.out, verdict, notes.cut_short);
    char *path = NULL;
    if (saves) {
        (void)fputs(INDENT "Made by: ", text.out);
        escape_terminal(text.out, test->command);
        (void)fputc('\n', text.out);
        /* The solvers of a dispute share its file. */
        ok =
            ok &&
            (path = save_instance(session->problem, session->settings.folder,
                                  outcome->found.disputed ? "" : label_of(session, verdict->solver),
                                  verdict->failure, test->file, error));
    }
    if (ok)
        explain_replay(text.out, session, verdict, saves ? path : path_to_type(test->file), saves,
                       outcome->rival != NO_RIVAL || (test->borrows_answer && !saves));
    free(path);
    if (notes.is_brief) {
        write_summary(session->settings.out, session, verdict, test);
        (void)fputc('\n', session->settings.out);
    }
    return explain_finish(&text, session, verdict, !notes.is_brief, error) && ok;
}

bool explain_trouble(check_session *session, const instance_test *test, hdx_error *error)
{
    char *saved = NULL;
    if (test->command && !(saved = save_instance(session->problem, session->settings.folder, "",
                                                 "unjudged", test->file, error)))
        return false;
    hdx_error what;
    hdx_error_set(&what, test->trouble.kind, "on %s%s%s%s, %s", saved ? saved : test->file->id,
                  saved ? " (made by " : "", saved ? test->command : "", saved ? ")" : "",
                  test->trouble.message);
    session_note_trouble(session, &what);
    free(saved);
    return true;
}
