#include "bench/records/results.h"

#include <unistd.h>

#include "bench/records/lines.h"
#include "bench/support/document.h"
#include "tests/support/experiments.h"

enum {
    SOLVERS = 2,
    PUZZLES = 3,
    ROUNDS = 2,
};

static char path[] = "/tmp/holedox-results-XXXXXX";
static made_experiment m;
static hdx_error error;

static int set_up(void **state)
{
    (void)state;
    return close(mkstemp(path));
}

static int clean_up(void **state)
{
    (void)state;
    made_free(&m);
    return unlink(path);
}

static void write_file(const char *text, size_t size)
{
    FILE *out = fopen(path, "w");
    REQUIRE(out && fwrite(text, 1, size, out) == size && fclose(out) == 0);
}

static char *read_file(void)
{
    document d = {0};
    FILE *in = fopen(path, "r");
    REQUIRE(in && document_start(&d, &error) && document_read(&d, in, path, &error));
    REQUIRE(document_finish(&d, &error) && fclose(in) == 0);
    return d.text;
}

static void plan(shard_id shard)
{
    provenance session;
    made_free(&m);
    made_start(&m, SOLVERS, PUZZLES, ROUNDS, shard);
    REQUIRE(provenance_capture(&session, "holedox bench 'caf\xe9\n'", 1, &error));
    session.load = 0;
    REQUIRE(experiment_add_session(&m.e, &session, &error));
    provenance_free(&session);
}

/* Makes the runs that are missing, and says how many. One times out, and one proves wrong. */
static size_t record(record_mode mode)
{
    recorder *r = recorder_open(path, mode, &error);
    REQUIRE(r && recorder_begin(r, &m.e, &error));
    const size_t before = m.e.run_count;
    for (uint32_t round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < m.e.instance_count * SOLVERS; i++) {
            const size_t puzzle = i / SOLVERS, solver = i % SOLVERS;
            const uint64_t key = experiment_position(&m.e, puzzle) * SOLVERS + solver;
            const run_record run = made_run(&m, puzzle, solver, key == 2 ? RUN_TIMEOUT : RUN_SOLVED,
                                            1000 * key + round);
            if (experiment_needs_run(&m.e, puzzle, solver, round))
                REQUIRE(recorder_add_run(r, &run, &error));
            const fault_record fault = {run.instance, run.solver, FAULT_WRONG, "not \xff", NULL};
            if (key == 3 && round == ROUNDS - 1)
                REQUIRE(recorder_add_fault(r, &fault, &error));
        }
    REQUIRE(recorder_finish(r, &error) && recorder_close(r, &error));
    return m.e.run_count - before;
}

static size_t occurrences(const char *text, size_t size, const char *part)
{
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, part)) && at + strlen(part) <= text + size; at++)
        count++;
    return count;
}

static void assert_prints(const experiment *e, const char *expected)
{
    char *printed = printed_summaries(e);
    assert_string_equal(printed, expected);
    free(printed);
}

static void assert_file_prints(const char *expected)
{
    experiment loaded;
    if (!results_load(&loaded, path, &error))
        fail_msg("%s", error.message);
    assert_prints(&loaded, expected);
    experiment_free(&loaded);
}

static void a_file_prints_what_memory_did(void **state)
{
    (void)state;
    plan(WHOLE_EXPERIMENT);
    assert_int_equal(record(RECORD_OVERWRITE), 11);
    char *printed = printed_summaries(&m.e), *text = read_file();
    assert_file_prints(printed);
    assert_contains(printed, "seed 18446744073709551615");
    assert_int_equal(occurrences(text, strlen(text), "\"type\":\"board\""), 1);
    free(printed);
    free(text);
}

static void a_run_is_read_as_it_was_written(void **state)
{
    (void)state;
    static const hdx_stop stops[] = {HDX_STOP_SOLVED,       HDX_STOP_TIME_LIMIT,
                                     HDX_STOP_MEMORY_LIMIT, HDX_STOP_EXPANSION_LIMIT,
                                     HDX_STOP_GAVE_UP,      HDX_STOP_CRASH};
    for (size_t i = 0; i < sizeof stops / sizeof stops[0]; i++) {
        plan(WHOLE_EXPERIMENT);
        run_record run = made_run(&m, 2, 1, i == 0 ? RUN_SOLVED : RUN_TIMEOUT, INT64_MAX);
        run.result.stop = stops[i];
        run.result.lower = (uint32_t)i + 1;
        run.result.upper = i % 2 ? NO_SOLUTION : MADE_ANSWER;
        run.result.reason = stops[i] == HDX_STOP_GAVE_UP ? "a \"quoted\" reason" : NULL;
        run.result.metrics[HDX_METRIC_CPU + i] = NAN;
        char line[1024] = {0};
        FILE *out = fmemopen(line, sizeof line, "w");
        REQUIRE(out && run_write_line(out, m.e.problem, &run, NULL) && fclose(out) == 0);
        json_t *tree = json_loads(line, 0, NULL);
        REQUIRE(run_from_json(&m.e, tree, &error));
        json_decref(tree);
        const run_record loaded = experiment_run(&m.e, 0);
        const run_result *read = &loaded.result;
        assert_memory_equal(read, &run.result, offsetof(run_result, solution));
        assert_memory_equal(read->metrics, run.result.metrics, sizeof read->metrics);
        assert_string_equal(result_reason(read), result_reason(&run.result));
    }
}

static size_t whole_runs(const char *text, size_t cut)
{
    size_t count = 0;
    for (const char *run = text; (run = strstr(run + 1, "\"type\":\"run\""));)
        count += strchr(run, '}') < text + cut;
    return count;
}

static void resuming_from_any_cut_does_only_what_is_missing(void **state)
{
    (void)state;
    plan(WHOLE_EXPERIMENT);
    const size_t runs = record(RECORD_OVERWRITE);
    char *printed = printed_summaries(&m.e), *text = read_file();
    for (size_t cut = 0; cut <= strlen(text); cut++) {
        if (cut % 29 != 0 && cut < strlen(text) && text[cut] != '\n' && text[cut - 1] != '\n')
            continue;
        write_file(text, cut);
        plan(WHOLE_EXPERIMENT);
        assert_int_equal(record(RECORD_RESUME), runs - whole_runs(text, cut));
        assert_prints(&m.e, printed);
        assert_file_prints(printed);
    }
    char *after = read_file();
    assert_string_equal(after, text);
    free(after);
    free(printed);
    free(text);
}

static void assert_refused(record_mode mode, const char *message)
{
    hdx_error ignored;
    char *before = read_file();
    recorder *r = recorder_open(path, mode, &error);
    assert_false(r && recorder_begin(r, &m.e, &error));
    assert_true(recorder_close(r, &ignored));
    assert_int_equal(error.kind, HDX_ERROR_INPUT);
    assert_contains(error.message, message);
    char *after = read_file();
    assert_string_equal(after, before);
    free(before);
    free(after);
}

static void nothing_is_overwritten_by_surprise(void **state)
{
    (void)state;
    plan(WHOLE_EXPERIMENT);
    record(RECORD_OVERWRITE);
    plan(WHOLE_EXPERIMENT);
    assert_refused(RECORD_NEW, "already holds results");
    m.e.settings.limits.seconds = 0.25;
    assert_refused(RECORD_RESUME, "the time limit is 1 s, not 0.25 s");
    plan((shard_id){2, 2});
    assert_refused(RECORD_RESUME, "it is shard 1/1, not 2/2");
    plan(WHOLE_EXPERIMENT);
    m.e.set_digest.low++;
    assert_refused(RECORD_RESUME, "the puzzles differ");

    write_file("{my notes", strlen("{my notes"));
    assert_refused(RECORD_RESUME, "not a results file");
    assert_refused(RECORD_OVERWRITE, "not a results file");
    write_file("", 0);
}

static void a_failed_write_is_a_failure_of_the_system(void **state)
{
    (void)state;
    plan(WHOLE_EXPERIMENT);
    recorder *r = recorder_open("/dev/full", RECORD_NEW, &error);
    REQUIRE(r);
    assert_false(recorder_begin(r, &m.e, &error));
    assert_int_equal(error.kind, HDX_ERROR_SYSTEM);
    assert_false(recorder_close(r, &error));
}

static void joined_shards_equal_the_whole(void **state)
{
    (void)state;
    experiment shards[4], joined;
    plan(WHOLE_EXPERIMENT);
    record(RECORD_OVERWRITE);
    char *printed = printed_summaries(&m.e);
    for (uint32_t i = 0; i < 4; i++) {
        plan((shard_id){i + 1, 4});
        record(RECORD_OVERWRITE);
        REQUIRE(results_load(&shards[i], path, &error));
    }
    assert_int_equal(shards[3].instance_count, 0);
    REQUIRE(experiment_join(&joined, shards, 4, &error));
    assert_int_equal(joined.session_count, 4);
    recorder *r = recorder_open(path, RECORD_OVERWRITE, &error);
    REQUIRE(r && recorder_begin(r, &joined, &error) && recorder_close(r, &error));
    assert_file_prints(printed);
    experiment_free(&joined);
    free(printed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_prints_what_memory_did),
        cmocka_unit_test(a_run_is_read_as_it_was_written),
        cmocka_unit_test(resuming_from_any_cut_does_only_what_is_missing),
        cmocka_unit_test(nothing_is_overwritten_by_surprise),
        cmocka_unit_test(a_failed_write_is_a_failure_of_the_system),
        cmocka_unit_test(joined_shards_equal_the_whole),
    };
    return cmocka_run_group_tests(tests, set_up, clean_up);
}
