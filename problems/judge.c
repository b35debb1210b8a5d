/* A contest problem: the whole output is the answer, and is compared word by word. */
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "problems/files/file_problem.h"
#include "problems/files/words.h"
#include "support/error.h"

static bool find_start_of_text(const char *path, uint64_t *start, hdx_error *error)
{
    word_reader words;
    const bool ok =
        words_open(&words, path, error) &&
        (!words.is_utf16 || HDX_FAIL_AT(error, path, 1, "this is UTF-16; save it as UTF-8"));
    *start = words.start;
    return words_close(&words, ok, error);
}

static bool inspect(const file_problem *p, file_instance *test, const char *plain, hdx_error *error)
{
    uint64_t answer_start;
    if (!find_start_of_text(plain, &test->part_start, error))
        return false;
    test->part_end = test->part_start ? test->bytes : 0;
    if (test->answer_path)
        return find_start_of_text(test->answer_path, &answer_start, error);
    return !p->compares_reals || p->checker ||
           HDX_FAIL(error, "%s has no .ans or .out file, which a tolerance needs", test->id);
}

/* Reals may differ as judges allow: absolutely, or relative to the right one. */
static bool same_word(const file_problem *p, const word_reader *given, const word_reader *right)
{
    double a, b;
    if (given->size == right->size && given->continues == right->continues &&
        memcmp(given->text, right->text, given->size) == 0)
        return true;
    return p->compares_reals && strpbrk(right->text, ".eE") && !given->continues &&
           read_decimal(given->text, &a) && read_decimal(right->text, &b) &&
           fabs(a - b) <= p->base.tolerance * fmax(1, fabs(b));
}

static void blame_difference(file_run *run, const word_reader *given, const word_reader *right)
{
    enum {
        SHOWN = 40,
        BEFORE = 20
    };
    size_t same = 0;
    while (same < given->size && given->text[same] == right->text[same])
        same++;
    const size_t from = same > BEFORE ? same - BEFORE : 0;
    const char *cut = from ? "..." : "";
    if (given->size == 0)
        file_run_blame(run, HDX_STOP_WRONG_ANSWER,
                       "ended its output where line %" PRIu64 " of the answer has '%.*s'",
                       right->line, SHOWN, right->text);
    else if (right->size == 0)
        file_run_blame(run, HDX_STOP_WRONG_ANSWER,
                       "printed '%.*s' on line %" PRIu64 ", after the end of the answer", SHOWN,
                       given->text, given->line);
    else
        file_run_blame(run, HDX_STOP_WRONG_ANSWER,
                       "printed '%s%.*s' on line %" PRIu64 ", where the answer has '%s%.*s'", cut,
                       SHOWN, given->text + from, given->line, cut, SHOWN, right->text + from);
}

/* The answer is a digest of the words, so that outputs can be compared when they are gone. */
static bool read_answer(file_run *run, hdx_error *error)
{
    const bool compares = file_run_answer(run) && !run->problem->checker;
    word_reader given = {0}, right = {0};
    bool same = true, ok = words_open(&given, run->output, error) &&
                           (!compares || words_open(&right, file_run_answer(run), error));
    uint64_t hash = 0;
    for (bool more = ok; more && same;) {
        more = words_next(&given);
        hash = XXH3_64bits_withSeed(given.text, given.size + !given.continues, hash);
        if (compares) {
            (void)words_next(&right);
            same = same_word(run->problem, &given, &right);
        }
    }
    run->result.answer = answer_of_hash(hash);
    if (!same)
        blame_difference(run, &given, &right);
    else if (compares)
        run->result.upper = run->result.answer;
    return words_close(&given, words_close(&right, ok, error), error);
}

const convention judge_convention = {
    .name = "judge",
    .summary = "A contest problem: NAME.in, with NAME.ans or NAME.out",
    .files = "*.in",
    .has_answer_files = true,
    .inspect = inspect,
    .read = read_answer,
};
