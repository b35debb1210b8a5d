#include "problems/snake/puzzle_store.h"

#include <ctype.h>
#include <string.h>
#include <xxhash.h>

#include "support/array.h"
#include "support/error.h"

enum {
    WORD_BITS = 32,
    STEP_BITS = 2,
    PADDING_BITS = 7,
    MOST_DIGITS = 18,
    PUZZLE_NUMBERS = 16, /* at most, before the snake's steps */
};

struct large_board {
    hdx_board *board;
    hdx_digest digest;
};

/* A board is its rows and columns, and then its stones or its place among the large ones. */

static bool is_small(int32_t rows, int32_t cols)
{
    return rows <= SMALL_BOARD_ROWS && cols <= WORD_BITS;
}

bool store_add_board(puzzle_store *store, hdx_board *board, hdx_error *error)
{
    uint8_t bytes[sizeof(board_buffer)], *end = bytes;
    pack(&end, (uint64_t)board->rows);
    pack(&end, (uint64_t)board->cols);
    if (is_small(board->rows, board->cols)) {
        bit_queue queue = {0};
        for (int32_t row = 0; row < board->rows; row++)
            pack_bits(&end, &queue, board->stones[row], (unsigned)board->cols);
        pack_bits(&end, &queue, 0, PADDING_BITS);
    } else {
        if (!HDX_RESERVE(store->large, store->large_capacity, store->large_count + 1, error))
            return false;
        pack(&end, store->large_count);
        store->large[store->large_count++] =
            (struct large_board){hdx_board_retain(board), hdx_board_digest(board)};
    }
    return packed_add(&store->boards, bytes, end, error);
}

static const uint8_t *unpack_sides(const puzzle_store *store, size_t board, int32_t *rows,
                                   int32_t *cols)
{
    const uint8_t *at = packed_at(&store->boards, board);
    *rows = (int32_t)unpack(&at);
    *cols = (int32_t)unpack(&at);
    return at;
}

hdx_board *store_board(const puzzle_store *store, size_t board, board_buffer *buffer)
{
    hdx_board *made = (void *)buffer->bytes;
    const uint8_t *at = unpack_sides(store, board, &made->rows, &made->cols);
    if (!is_small(made->rows, made->cols))
        return store->large[unpack(&at)].board;
    atomic_init(&made->references, 1);
    made->row_words = 1;
    made->capacity = 0;
    bit_queue queue = {0};
    for (int32_t row = 0; row < made->rows; row++)
        made->stones[row] = unpack_bits(&at, &queue, (unsigned)made->cols);
    return made;
}

hdx_digest store_board_digest(const puzzle_store *store, size_t puzzle)
{
    const uint8_t *at = packed_at(&store->puzzles, puzzle);
    const size_t board = (size_t)unpack(&at);
    int32_t rows, cols;
    at = unpack_sides(store, board, &rows, &cols);
    board_buffer buffer;
    return is_small(rows, cols) ? hdx_board_digest(store_board(store, board, &buffer))
                                : store->large[unpack(&at)].digest;
}

hdx_digest store_digest_of(const puzzle_store *store, const hdx_board *board)
{
    const struct large_board *last =
        store->large_count ? &store->large[store->large_count - 1] : NULL;
    return last && hdx_board_equal(last->board, board) ? last->digest : hdx_board_digest(board);
}

/* A text is its place among the store's, from 1, or 0 for none. Most are shared. */

static bool pack_text(puzzle_store *store, uint8_t **end, const char *text, size_t size,
                      hdx_error *error)
{
    if (!text) {
        pack(end, 0);
        return true;
    }
    uint32_t *place = &store->recent[XXH3_64bits(text, size) % RECENT_TEXTS];
    const char *known = *place ? store->texts[*place - 1] : NULL;
    if (!known || strncmp(known, text, size) != 0 || known[size] != '\0') {
        if (!HDX_RESERVE(store->texts, store->text_capacity, store->text_count + 1, error))
            return false;
        if (!(store->texts[store->text_count] = strndup(text, size)))
            return HDX_FAIL_MEMORY(error);
        *place = (uint32_t)++store->text_count;
    }
    pack(end, *place);
    return true;
}

static char *unpack_text(const puzzle_store *store, const uint8_t **at)
{
    const size_t place = (size_t)unpack(at);
    return place ? store->texts[place - 1] : NULL;
}

/* Ids and origins mostly differ in a last number alone, before an `ending` of "" or "}". Such a
 * text is packed as the number plus 1 and what comes before it; any other as 0 and itself. */
static bool pack_numbered(puzzle_store *store, uint8_t **end, const char *text, const char *ending,
                          size_t room, hdx_error *error)
{
    const size_t size = text ? strlen(text) : 0, stop = size - HDX_MIN(size, strlen(ending));
    size_t start = stop;
    if (text && size < room && strcmp(text + stop, ending) == 0)
        while (start > 0 && stop - start < MOST_DIGITS && isdigit((unsigned char)text[start - 1]))
            start--;
    while (start + 1 < stop && text[start] == '0')
        start++;
    pack(end, start < stop ? strtoull(text + start, NULL, 10) + 1 : 0);
    return pack_text(store, end, text, start < stop ? start : size, error);
}

static char *unpack_numbered(const puzzle_store *store, const uint8_t **at, const char *ending,
                             char *room)
{
    uint64_t number = unpack(at);
    char *text = unpack_text(store, at);
    if (number-- == 0)
        return text;
    char digits[MOST_DIGITS + 1] = {0}, *first = digits + MOST_DIGITS;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    (void)stpcpy(stpcpy(stpcpy(room, text), first), ending);
    return room;
}

/* A puzzle is its board's number, its facts, id and origin, its exit and head, and its steps. */

static void pack_cell(uint8_t **end, hdx_cell cell)
{
    pack(end, (uint64_t)cell.row);
    pack(end, (uint64_t)cell.col);
}

static hdx_cell unpack_cell(const uint8_t **at)
{
    const int32_t row = (int32_t)unpack(at);
    return (hdx_cell){row, (int32_t)unpack(at)};
}

static uint32_t step_between(hdx_cell from, hdx_cell to)
{
    if (from.row != to.row)
        return to.row < from.row ? HDX_UP : HDX_DOWN;
    return to.col < from.col ? HDX_LEFT : HDX_RIGHT;
}

bool store_add_puzzle(puzzle_store *store, const hdx_puzzle *puzzle, size_t board, hdx_error *error)
{
    uint8_t bytes[PUZZLE_NUMBERS * PACKED_NUMBER_BYTES + HDX_MAX_LENGTH * STEP_BITS / 8];
    uint8_t *end = bytes;
    pack(&end, board);
    pack(&end, (uint64_t)puzzle->length << 1 | (puzzle->rule == HDX_RULE_FOLLOW));
    pack(&end, (uint64_t)(puzzle->expected - HDX_ANSWER_UNKNOWN));
    if (!pack_text(store, &end, puzzle->family, puzzle->family ? strlen(puzzle->family) : 0,
                   error) ||
        !pack_numbered(store, &end, puzzle->id, "", SHORT_ID_BYTES, error) ||
        !pack_numbered(store, &end, puzzle->origin, "}", SHORT_ORIGIN_BYTES, error))
        return false;
    pack_cell(&end, puzzle->exit);
    pack_cell(&end, puzzle->snake[0]);
    bit_queue queue = {0};
    for (uint32_t i = 1; i < puzzle->length; i++)
        pack_bits(&end, &queue, step_between(puzzle->snake[i - 1], puzzle->snake[i]), STEP_BITS);
    pack_bits(&end, &queue, 0, PADDING_BITS);
    return packed_add(&store->puzzles, bytes, end, error);
}

bool store_add(puzzle_store *store, const hdx_puzzle *puzzle, hdx_error *error)
{
    board_buffer buffer;
    const size_t count = store->boards.count;
    return ((count > 0 && hdx_board_equal(store_board(store, count - 1, &buffer), puzzle->board)) ||
            store_add_board(store, puzzle->board, error)) &&
           store_add_puzzle(store, puzzle, store->boards.count - 1, error);
}

/* All the facts but the board's. */
static const uint8_t *unpack_facts(const puzzle_store *store, size_t index, size_t *board,
                                   puzzle_facts *facts)
{
    const uint8_t *at = packed_at(&store->puzzles, index);
    *board = (size_t)unpack(&at);
    const uint64_t length_and_rule = unpack(&at);
    facts->length = (uint32_t)(length_and_rule >> 1);
    facts->rule = length_and_rule & 1 ? HDX_RULE_FOLLOW : HDX_RULE_STRICT;
    facts->expected = (int64_t)unpack(&at) + HDX_ANSWER_UNKNOWN;
    facts->family = unpack_text(store, &at);
    return at;
}

puzzle_facts store_facts(const puzzle_store *store, size_t index)
{
    puzzle_facts facts;
    size_t board;
    (void)unpack_facts(store, index, &board, &facts);
    (void)unpack_sides(store, board, &facts.rows, &facts.cols);
    return facts;
}

const char *store_id(const puzzle_store *store, size_t index, instance_name_buffer *buffer)
{
    puzzle_facts facts;
    size_t board;
    const uint8_t *at = unpack_facts(store, index, &board, &facts);
    return unpack_numbered(store, &at, "", buffer->text);
}

const char *store_origin(const puzzle_store *store, size_t index, char room[SHORT_ORIGIN_BYTES])
{
    puzzle_facts facts;
    size_t board;
    const uint8_t *at = unpack_facts(store, index, &board, &facts);
    (void)unpack(&at); /* past the id's number and text */
    (void)unpack(&at);
    return unpack_numbered(store, &at, "}", room);
}

const hdx_puzzle *store_puzzle(const puzzle_store *store, size_t index, puzzle_buffer *buffer)
{
    puzzle_facts facts;
    size_t board;
    const uint8_t *at = unpack_facts(store, index, &board, &facts);
    hdx_puzzle *puzzle = &buffer->puzzle;
    *puzzle = (hdx_puzzle){.board = store_board(store, board, &buffer->board),
                           .snake = buffer->snake,
                           .length = facts.length,
                           .rule = facts.rule,
                           .expected = facts.expected,
                           .family = (char *)facts.family};
    puzzle->id = unpack_numbered(store, &at, "", buffer->id.text);
    puzzle->origin = unpack_numbered(store, &at, "}", buffer->origin);
    puzzle->exit = unpack_cell(&at);
    puzzle->snake[0] = unpack_cell(&at);
    bit_queue queue = {0};
    for (uint32_t i = 1; i < puzzle->length; i++)
        puzzle->snake[i] = hdx_cell_step(puzzle->snake[i - 1], unpack_bits(&at, &queue, STEP_BITS));
    return puzzle;
}

void store_free(puzzle_store *store)
{
    for (size_t i = 0; i < store->large_count; i++)
        hdx_board_release(store->large[i].board);
    for (size_t i = 0; i < store->text_count; i++)
        free(store->texts[i]);
    free(store->large);
    free(store->texts);
    packed_free(&store->puzzles);
    packed_free(&store->boards);
    *store = (puzzle_store){0};
}
