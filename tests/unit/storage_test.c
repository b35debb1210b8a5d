/* What is packed comes out as it went in, and a line reads the same by either path. */
#include "bench/records/lines.h"
#include "bench/records/results.h"
#include "bench/support/document.h"
#include "generators/support/random.h"
#include "problems/snake/puzzle_store.h"
#include "support/array.h"
#include "tests/support/experiments.h"

enum {
    PUZZLES = 400,
    MUTATIONS = 6000,
};

static hdx_error error;
static random_source *source;

static int set_up(void **state)
{
    (void)state;
    source = random_new(&error);
    if (source)
        random_start(source, 1, 0);
    return !source;
}

static int clean_up(void **state)
{
    (void)state;
    random_free(source);
    return 0;
}

static uint32_t below(size_t bound)
{
    return random_below(source, (uint32_t)bound);
}

#define ANY_OF(choices) (choices)[below(HDX_COUNT_OF(choices))]

static hdx_puzzle *random_puzzle(void)
{
    static const int32_t sides[] = {1, 2, 7, 8, 31, 32, 33, 64, 65};
    static char long_id[2 * sizeof(instance_name_buffer)];
    memset(long_id, '7', sizeof(instance_name_buffer) - 2 + below(4));
    const char *const ids[] = {NULL,   "",  "0",         "a#1",         "a#007",
                               "a#00", "a", "caf\u00e9", "\"quoted\"9", "99999999999999999999",
                               long_id};
    static const char *const origins[] = {
        NULL, "{}", "{\"n\":0}", "{\"n\":120}", "{\"n\":-5}", "{\"n\":0.5}", "{\"n\":\"7\"}"};
    hdx_board *board = hdx_board_new(ANY_OF(sides), ANY_OF(sides), &error);
    REQUIRE(board);
    const uint32_t rows = (uint32_t)board->rows, cols = (uint32_t)board->cols;
    hdx_cell snake[HDX_MAX_LENGTH] = {{(int32_t)below(rows), (int32_t)below(cols)}};
    uint32_t length = 1;
    for (uint32_t tries = below(60); tries > 0; tries--) {
        snake[length] = hdx_cell_step(snake[length - 1], below(HDX_DIRECTIONS));
        length += hdx_check_segment(board, snake, length, &error);
    }
    for (uint32_t i = 0; i < rows * cols / 2; i++) {
        const hdx_cell cell = {(int32_t)below(rows), (int32_t)below(cols)};
        hdx_board_set_stone(board, cell, hdx_cell_index(snake, length, cell) == length);
    }
    hdx_puzzle *puzzle = hdx_puzzle_on_board(board, snake, length, (hdx_cell){board->rows - 1, 0},
                                             (hdx_rule)below(2), &error);
    hdx_board_release(board);
    REQUIRE(puzzle && hdx_puzzle_set_text(&puzzle->id, ANY_OF(ids), &error) &&
            hdx_puzzle_set_text(&puzzle->family, ANY_OF(ids), &error) &&
            hdx_puzzle_set_text(&puzzle->origin, ANY_OF(origins), &error));
    puzzle->expected = (int64_t)below(5) + HDX_ANSWER_UNKNOWN;
    return puzzle;
}

static void assert_same_text(const char *a, const char *b)
{
    assert_string_equal(a ? a : "(none)", b ? b : "(none)");
}

static void puzzles_come_out_as_they_went_in(void **state)
{
    (void)state;
    puzzle_store store = {0};
    hdx_puzzle *given[PUZZLES], *copies[PUZZLES];
    for (size_t i = 0; i < PUZZLES; i++)
        REQUIRE(store_add(&store, given[i] = random_puzzle(), &error));
    puzzle_buffer buffer;
    for (size_t i = 0; i < PUZZLES; i++) {
        REQUIRE(copies[i] = hdx_puzzle_copy(store_puzzle(&store, i, &buffer), &error));
        assert_int_equal(store_board_digest(&store, i).low, hdx_board_digest(given[i]->board).low);
        assert_int_equal(store_facts(&store, i).cols, given[i]->board->cols);
    }
    store_free(&store);
    for (size_t i = 0; i < PUZZLES; i++) {
        assert_true(hdx_puzzle_equal(copies[i], given[i]));
        assert_int_equal(copies[i]->expected, given[i]->expected);
        assert_same_text(copies[i]->id, given[i]->id);
        assert_same_text(copies[i]->family, given[i]->family);
        assert_same_text(copies[i]->origin, given[i]->origin);
        hdx_puzzle_free(copies[i]);
        hdx_puzzle_free(given[i]);
    }
}

static void only_equal_puzzles_are_shared(void **state)
{
    (void)state;
    made_experiment a = {0}, same = {0}, other = {0};
    made_start(&a, 1, 4, 1, (shard_id){1, 2});
    made_start(&same, 1, 4, 1, (shard_id){1, 2});
    made_start(&other, 1, 4, 1, (shard_id){2, 2});
    experiment_share_instances(&same.e, &a.e);
    experiment_share_instances(&other.e, &a.e);
    instance_buffer buffer;
    assert_ptr_equal(((puzzle_store *)same.e.store)->puzzles.bytes,
                     ((puzzle_store *)a.e.store)->puzzles.bytes);
    assert_true(hdx_puzzle_equal(experiment_instance(&same.e, 1, &buffer), same.puzzles[2]));
    assert_true(hdx_puzzle_equal(experiment_instance(&other.e, 1, &buffer), other.puzzles[3]));
    made_free(&a);
    made_free(&same);
    made_free(&other);
}

#define HEADER                                                                                     \
    "{\"format\":\"holedox-results\",\"version\":1,\"seed\":\"1\",\"rounds\":2,\"warmup\":0,"      \
    "\"limit_seconds\":1,\"limit_bytes\":0,\"limit_expansions\":0,\"least_effect\":0,\"shard\":1," \
    "\"shards\":1,\"merged\":0,\"puzzles\":2,\"digest\":\"00000000000000000000000000000000\","     \
    "\"solvers\":[{\"name\":\"a\",\"spec\":\"bfs\",\"batch\":0}]}\n"

static const char *const lines[] = {
    "{\"type\":\"board\",\"board\":0,\"rows\":[\"..#\",\"...\"]}",
    "{\"type\":\"puzzle\",\"puzzle\":0,\"board\":0,\"rule\":\"follow\",\"exit\":[1,1],"
    "\"snake\":[[2,3]],\"origin\":{\"seed\":\"1\",\"number\":1}}",
    "{\"type\":\"puzzle\",\"puzzle\":1,\"board\":0,\"id\":\"a#2\",\"family\":\"a\",\"rule\":"
    "\"strict\","
    "\"exit\":[1,1],\"snake\":[[2,2],[2,3]],\"expected\":-1,\"origin\":{\"seed\":\"1\",\"number\":"
    "20}}",
    "{\"type\":\"run\",\"puzzle\":1,\"solver\":0,\"round\":0,\"outcome\":\"solved\",\"answer\":2,"
    "\"wall_ns\":10,\"expanded\":3,\"lower\":2,\"upper\":2,\"improvements\":[[5,4],[9,2]],"
    "\"disturbed\":true,\"best_moves\":\"UL\",\"proven\":2,\"proven_by\":\"bfs\",\"effort\":1}",
    "{\"type\":\"run\",\"puzzle\":0,\"solver\":0,\"round\":0,\"outcome\":\"timeout\",\"answer\":"
    "null,"
    "\"wall_ns\":9007199254740991,\"cpu_ns\":0,\"gave_up\":true,\"reason\":\"tired\",\"proven\":"
    "1,\"proven_by\":\"bfs\"}",
};

/* What the lines load as, written out again; or "refused". A space before a line sends it to
 * Jansson. */
static char *reading(size_t changed, const char *line, const char *indent)
{
    document text, read;
    REQUIRE(document_start(&text, &error) && document_start(&read, &error));
    (void)fputs(HEADER, text.out);
    for (size_t i = 0; i < HDX_COUNT_OF(lines); i++)
        (void)fprintf(text.out, "%s%s\n", indent, i == changed ? line : lines[i]);
    (void)fputs("{\"type\":\"end\"}\n", text.out);
    REQUIRE(document_finish(&text, &error));
    FILE *in = fmemopen(text.text, text.size, "r");
    experiment e;
    if (results_read(&e, in, "f", &error))
        REQUIRE(store_write_lines(read.out, e.store, &error));
    else
        (void)fprintf(read.out, "refused: %s", error.message);
    for (size_t i = 0; i < e.run_count; i++) {
        const run_record run = experiment_run(&e, i);
        REQUIRE(run_write_line(read.out, e.problem, &run, &e.evidence[run.instance]));
    }
    experiment_free(&e);
    REQUIRE(fclose(in) == 0 && document_finish(&read, &error));
    document_free(&text);
    return read.text;
}

static void our_own_layout_is_scanned(void **state)
{
    (void)state;
    experiment e = {0};
    json_t *header = json_loads(HEADER, 0, NULL), *first = json_loads(lines[1], 0, NULL);
    REQUIRE(header_from_json(&e, header, &error));
    for (size_t i = 0; i < HDX_COUNT_OF(lines); i++) {
        char line[512];
        const char *end = stpcpy(line, lines[i]);
        if (i == 1)
            assert_int_equal(store_read_line(e.store, "puzzle", first, &error), SCAN_ADDED);
        else
            assert_int_equal(i < 3 ? store_scan_line(e.store, line, end, &error)
                                   : run_scan(&e, line, end, &error),
                             SCAN_ADDED);
        REQUIRE(experiment_note_stored(&e, &error));
    }
    json_decref(header);
    json_decref(first);
    experiment_free(&e);
    char *written = reading(SIZE_MAX, NULL, "");
    for (size_t i = 0; i < HDX_COUNT_OF(lines); i++)
        assert_contains(written, lines[i]);
    free(written);
}

static void a_damaged_line_reads_the_same_by_either_path(void **state)
{
    (void)state;
    static const char marks[] = "0129-.,:\"\\[]{}#e \t\xc3";
    size_t refused = 0;
    for (int i = 0; i < MUTATIONS; i++) {
        const size_t changed = below(HDX_COUNT_OF(lines));
        const char *old = lines[changed];
        const size_t at = below(strlen(old) + 1), dropped = below(3);
        char line[512];
        (void)snprintf(line, sizeof line, "%.*s%.*s%s", (int)at, old, below(4) > 0,
                       &marks[below(strlen(marks))], old + HDX_MIN(at + dropped, strlen(old)));
        char *scanned = reading(changed, line, ""), *parsed = reading(changed, line, " ");
        assert_string_equal(scanned, parsed);
        refused += scanned[0] == 'r';
        free(scanned);
        free(parsed);
    }
    assert_in_range(refused, MUTATIONS / 2, MUTATIONS - MUTATIONS / 20);
}

/* More states than the table of recent ones holds, so that hashes clash. */
static void trials_keep_their_own_states_and_share_equal_ones(void **state)
{
    (void)state;
    const size_t count = 100000;
    trial_store store = {.slots = calloc(2 * count, sizeof *store.slots)};
    REQUIRE(store.slots);
    static trial made = {NO_TRIAL_FIELDS};
    const trial *first = NULL;
    for (size_t i = 0; i < 2 * count; i++) {
        made.answer = (double)(i - i % 2) / 7;
        REQUIRE(trial_store_set(&store, i, &made, &error));
        first = first ? first : trial_state(&store, store.slots[0].state);
    }
    assert_int_equal(store.state_count, count);
    assert_ptr_equal(first, trial_state(&store, store.slots[1].state));
    for (size_t i = 0; i < 2 * count; i++)
        assert_true(trial_state(&store, store.slots[i].state)->answer == (double)(i - i % 2) / 7);
    trial_store_free(&store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(puzzles_come_out_as_they_went_in),
        cmocka_unit_test(only_equal_puzzles_are_shared),
        cmocka_unit_test(our_own_layout_is_scanned),
        cmocka_unit_test(trials_keep_their_own_states_and_share_equal_ones),
        cmocka_unit_test(a_damaged_line_reads_the_same_by_either_path),
    };
    return cmocka_run_group_tests(tests, set_up, clean_up);
}
