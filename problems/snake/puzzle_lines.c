/* The lines of boards and puzzles. */
#include <ctype.h>
#include <endian.h>
#include <inttypes.h>

#include "bench/records/digests.h"
#include "bench/records/lines.h"
#include "formats/puzzle_json.h"
#include "problems/snake/puzzle_store.h"
#include "support/error.h"
#include "support/number.h"

#define BOARD_START "{\"type\":\"board\""
#define PUZZLE_START "{\"type\":\"puzzle\""

/* Writing */

/* For each puzzle, the first one that has the same board. */
static uint32_t *find_first_users(const puzzle_store *store, hdx_error *error)
{
    digest_entry *boards = calloc(store->puzzles.count + 1, sizeof *boards);
    uint32_t *first = boards ? calloc(store->puzzles.count + 1, sizeof *first) : NULL;
    if (!first) {
        free(boards);
        HDX_FAIL_MEMORY(error);
        return NULL;
    }
    for (size_t i = 0; i < store->puzzles.count; i++)
        boards[i] = (digest_entry){store_board_digest(store, i), i};
    sort_digests(boards, store->puzzles.count);
    for (size_t i = 0, leader = 0; i < store->puzzles.count; i++) {
        if (digest_order(boards[i].digest, boards[leader].digest) != 0)
            leader = i;
        first[boards[i].instance] = (uint32_t)boards[leader].instance;
    }
    free(boards);
    return first;
}

static void write_board(FILE *out, const hdx_board *board, size_t number)
{
    (void)fputs_unlocked(BOARD_START ",\"board\":", out);
    hdx_put_number(out, number);
    (void)fputs_unlocked(",\"rows\":", out);
    hdx_board_write_json(out, board);
    (void)fputs_unlocked("}\n", out);
}

static bool write_puzzle(FILE *out, const hdx_puzzle *puzzle, size_t number, size_t board)
{
    (void)fputs_unlocked(PUZZLE_START ",\"puzzle\":", out);
    hdx_put_number(out, number);
    (void)fputs_unlocked(",\"board\":", out);
    hdx_put_number(out, board);
    const bool made = hdx_puzzle_write_members(out, puzzle);
    (void)fputs_unlocked("}\n", out);
    return made;
}

bool store_write_lines(FILE *out, const instance_store *data, hdx_error *error)
{
    const puzzle_store *store = data;
    /* As each puzzle is written, its entry changes to the number of its board. */
    uint32_t *entries = find_first_users(store, error), boards = 0;
    bool ok = entries != NULL;
    for (size_t i = 0; ok && i < store->puzzles.count && !ferror(out); i++) {
        puzzle_buffer buffer;
        const hdx_puzzle *puzzle = store_puzzle(store, i, &buffer);
        const bool new_board = entries[i] == i;
        entries[i] = new_board ? boards++ : entries[entries[i]];
        if (new_board)
            write_board(out, puzzle->board, entries[i]);
        ok = write_puzzle(out, puzzle, i, entries[i]) || HDX_FAIL_MEMORY(error);
    }
    free(entries);
    return ok;
}

/* Reading any layout */

static bool board_from_json(puzzle_store *store, const json_t *line, hdx_error *error)
{
    if (!member_is_next(line, "board", store->boards.count, error))
        return false;
    hdx_board *board = hdx_board_from_json(json_object_get(line, "rows"), error);
    const bool ok = board && store_add_board(store, board, error);
    hdx_board_release(board);
    return ok;
}

static bool puzzle_from_json(puzzle_store *store, const json_t *line, hdx_error *error)
{
    uint32_t board;
    if (!member_is_next(line, "puzzle", store->puzzles.count, error) ||
        !member_u32(line, "board", &board, error))
        return false;

    if (board >= store->boards.count)
        return HDX_FAIL(error, "there is no board %" PRIu32, board);
    board_buffer buffer;
    hdx_puzzle *puzzle = hdx_puzzle_from_json(line, store_board(store, board, &buffer), error);
    const bool ok = puzzle && store_add_puzzle(store, puzzle, board, error);
    hdx_puzzle_free(puzzle);
    return ok;
}

scan_result store_read_line(instance_store *store, const char *type, const json_t *line,
                            hdx_error *error)
{
    if (strcmp(type, "board") == 0)
        return scan_outcome(board_from_json(store, line, error));
    return strcmp(type, "puzzle") == 0 ? scan_outcome(puzzle_from_json(store, line, error))
                                       : SCAN_DECLINED;
}

/* Reading our own layout */

/* A bit for each stone among eight cells: the sign of a stone is odd, and that of a free cell even.
 */
static uint32_t stones_among(const char *cells)
{
    uint64_t signs;
    memcpy(&signs, cells, sizeof signs);
    return (uint32_t)((le64toh(signs) & UINT64_C(0x0101010101010101)) *
                          UINT64_C(0x0102040810204080) >>
                      56);
}

static bool scan_row(char **at, hdx_board *board, int32_t row)
{
    if (!scan_text(at, row ? ",\"" : "[\"") || strspn(*at, ".#") != (size_t)board->cols)
        return false;
    uint32_t *words = &board->stones[hdx_board_word_of(board, (hdx_cell){row, 0})];
    uint32_t col = 0;
    for (; col + 8 <= (uint32_t)board->cols; col += 8)
        words[col / 32] |= stones_among(*at + col) << col % 32;
    for (; col < (uint32_t)board->cols; col++)
        words[col / 32] |= (uint32_t)((*at)[col] == '#') << col % 32;
    *at += board->cols;
    return scan_text(at, "\"");
}

static scan_result board_scan(puzzle_store *store, char *at, const char *end, hdx_error *error)
{
    uint32_t number;
    if (!scan_text(&at, BOARD_START) || !scan_u32(&at, "board", &number) ||
        number != store->boards.count || !scan_key(&at, "rows") || strncmp(at, "[\"", 2) != 0)
        return SCAN_DECLINED;
    /* Each row takes two quotes and the mark before them. */
    const int64_t cols = (int64_t)strspn(at + 2, ".#");
    hdx_board *board = hdx_board_new((end - at) / (cols + 3), cols, error);
    bool ours = board != NULL;
    for (int32_t row = 0; ours && row < board->rows; row++)
        ours = scan_row(&at, board, row);
    const scan_result result = ours && scan_text(&at, "]}") && at == end
                                   ? scan_outcome(store_add_board(store, board, error))
                                   : SCAN_DECLINED;
    hdx_board_release(board);
    return result;
}

static bool scan_cell(char **at, hdx_cell *cell)
{
    uint64_t row, col;
    if (!scan_pair(at, &row, &col) || row - 1 >= HDX_MAX_SIDE || col - 1 >= HDX_MAX_SIDE)
        return false;
    *cell = (hdx_cell){(int32_t)row - 1, (int32_t)col - 1};
    return true;
}

static bool scan_geometry(char **at, hdx_puzzle *puzzle)
{
    char *rule;
    if (!scan_word(at, "rule", &rule) || !scan_key(at, "exit") || !scan_cell(at, &puzzle->exit) ||
        !hdx_board_contains(puzzle->board, puzzle->exit) || !scan_key(at, "snake"))
        return false;
    puzzle->rule =
        word_is(rule, hdx_rule_name(HDX_RULE_FOLLOW)) ? HDX_RULE_FOLLOW : HDX_RULE_STRICT;
    hdx_error why;
    for (; scan_text(at, puzzle->length ? "," : "["); puzzle->length++)
        if (puzzle->length == HDX_MAX_LENGTH || !scan_cell(at, &puzzle->snake[puzzle->length]) ||
            !hdx_check_segment(puzzle->board, puzzle->snake, puzzle->length, &why))
            return false;
    return puzzle->length > 0 && word_is(rule, hdx_rule_name(puzzle->rule)) && scan_text(at, "]");
}

/* An origin is known to be JSON where it is the last puzzle's but for the number at its end. */
static bool scan_origin(char **at, const puzzle_store *store)
{
    char room[SHORT_ORIGIN_BYTES];
    const char *last =
        store->puzzles.count ? store_origin(store, store->puzzles.count - 1, room) : NULL;
    if (!last)
        return false;
    const size_t length = strlen(last);
    if (strncmp(*at, last, length) == 0) {
        *at += length;
        return true;
    }
    size_t shared = length - 1;
    while (isdigit((unsigned char)last[shared - 1]))
        shared--;
    if (last[shared - 1] != ':' || strncmp(*at, last, shared) != 0)
        return false;
    uint64_t number;
    *at += shared;
    return scan_number(at, INT64_MAX, &number) && scan_text(at, "}");
}

static scan_result puzzle_scan(puzzle_store *store, char *at, const char *end, hdx_error *error)
{
    uint32_t number, board;
    if (!scan_text(&at, PUZZLE_START) || !scan_u32(&at, "puzzle", &number) ||
        !scan_u32(&at, "board", &board) || number != store->puzzles.count ||
        board >= store->boards.count)
        return SCAN_DECLINED;
    board_buffer buffer;
    hdx_cell snake[HDX_MAX_LENGTH];
    hdx_puzzle puzzle = {.board = store_board(store, board, &buffer), .snake = snake};
    int32_t expected = HDX_ANSWER_UNKNOWN;
    (void)scan_word(&at, "id", &puzzle.id);
    (void)scan_word(&at, "family", &puzzle.family);
    if (!scan_geometry(&at, &puzzle))
        return SCAN_DECLINED;
    (void)scan_answer(&at, "expected", &expected);
    puzzle.expected = expected;
    const bool has_origin = scan_key(&at, "origin");
    puzzle.origin = has_origin ? at : NULL;
    if ((has_origin && !scan_origin(&at, store)) || *at != '}' || at + 1 != end)
        return SCAN_DECLINED;
    *at = '\0';
    (void)end_word(puzzle.id);
    (void)end_word(puzzle.family);
    return scan_outcome(store_add_puzzle(store, &puzzle, board, error));
}

scan_result store_scan_line(instance_store *store, char *at, const char *end, hdx_error *error)
{
    const scan_result result = puzzle_scan(store, at, end, error);
    return result == SCAN_DECLINED ? board_scan(store, at, end, error) : result;
}
