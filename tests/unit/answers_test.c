#include "tests/support/testing.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/wait.h>

#include "problems/snake/answers.h"

static reason_buffer detail;

/* The records as words: answers, with any moves, and the names of other outcomes. */
static const char *read_ending(const char *output, size_t count, hdx_stop stop, int status)
{
    static const char *const names[] = {
        [HDX_STOP_GAVE_UP] = "gave-up",          [HDX_STOP_TIME_LIMIT] = "time",
        [HDX_STOP_MEMORY_LIMIT] = "memory",      [HDX_STOP_CRASH] = "crash",
        [HDX_STOP_BAD_OUTPUT] = "garbled",       [HDX_STOP_ONLY_FIRST] = "only-first",
        [HDX_STOP_CANNOT_START] = "cannot-start"};
    static char words[200];
    char text[200];
    const work_ending ending = {.stop = stop,
                                .status = status,
                                .output_size = (size_t)snprintf(text, sizeof text, "%s", output)};
    run_result records[8];
    const size_t done = answers_read(text, &ending, count, records, &detail);
    FILE *out = fmemopen(words, sizeof words, "w");
    REQUIRE(out);
    for (size_t i = 0; i < done; i++) {
        const run_result *made = &records[i];
        if (hdx_stop_is_answer(made->stop))
            (void)fprintf(out, "%s%" PRId64 "%s", i ? " " : "", answer_of_cost(made->answer),
                          made->solution ? made->solution : "");
        else
            (void)fprintf(out, "%s%s", i ? " " : "", names[made->stop]);
    }
    REQUIRE(fclose(out) == 0);
    return words;
}

static const char *read_output(const char *output, size_t count)
{
    return read_ending(output, count, HDX_STOP_CRASH, 0);
}

static void lines_end_in_answers(void **state)
{
    (void)state;
    assert_string_equal(read_output("Case 1: 9\nCase #2: -1\n0\nCase 4:12\n", 4), "9 -1 0 12");
    assert_string_equal(read_output("\xef\xbb\xbf"
                                    "7 \r\n\r\n\t8",
                                    2),
                        "7 8");
    assert_string_equal(read_output("Case 1: 2 UL\n3 RRD", 2), "2UL 3RRD");
    assert_string_equal(read_output("4\nCase 2: ?\n5\n", 3), "4 gave-up 5");
}

static void other_lines_are_garbled(void **state)
{
    (void)state;
    static const char *const lines[] = {"Case 1:", "2.5",   "x86",         "-2", "--1",
                                        "UL",      "what?", "99999999999", "1e3"};
    for (size_t i = 0; i < sizeof lines / sizeof lines[0]; i++)
        assert_string_equal(read_output(lines[i], 1), "garbled");
    assert_string_equal(read_output("\033[31m\xff\n", 1), "garbled");
    assert_contains(detail.text, "'?[31m?'");
}

static void the_number_of_lines_counts(void **state)
{
    (void)state;
    assert_string_equal(read_output("", 2), "crash");
    assert_string_equal(read_output("4\n", 3), "4 only-first");
    assert_string_equal(read_output("4\n5\n", 3), "4 5 crash");
    assert_string_equal(read_output("4\n5\n6\n", 2), "4 garbled");
}

static void a_bad_end_falls_on_the_first_unanswered(void **state)
{
    (void)state;
    assert_string_equal(read_ending("4\n1", 3, HDX_STOP_TIME_LIMIT, SIGKILL), "4 time");
    assert_string_equal(read_ending("4\n", 3, HDX_STOP_MEMORY_LIMIT, 0), "4 memory");
    assert_string_equal(read_ending("4\n5\n", 2, HDX_STOP_CRASH, SIGSEGV), "4 crash");
    assert_string_equal(read_ending("", 1, HDX_STOP_CRASH, W_EXITCODE(128 + SIGABRT, 0)), "crash");
    assert_contains(detail.text, "signal 6");
    assert_string_equal(read_ending("", 2, HDX_STOP_CRASH, W_EXITCODE(127, 0)), "cannot-start");
    assert_string_equal(read_ending("4\n", 2, HDX_STOP_CRASH, W_EXITCODE(127, 0)), "4 crash");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_end_in_answers),
        cmocka_unit_test(other_lines_are_garbled),
        cmocka_unit_test(the_number_of_lines_counts),
        cmocka_unit_test(a_bad_end_falls_on_the_first_unanswered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
