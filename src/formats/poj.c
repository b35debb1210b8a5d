/* The format of POJ 1324: sizes, the body's cells and the stones' cells, with the exit at (1,1). */
#include <inttypes.h>

#include "formats/codec.h"

/* The source's place, held in registers while a case is read. */
typedef struct {
    hdx_source *source;
    const unsigned char *at;
    uint64_t line;
    uint64_t token_line;
} cursor;

static inline cursor load(hdx_source *source)
{
    return (cursor){source, source->at, source->line, source->token_line};
}

static inline hdx_source *store(const cursor *place)
{
    place->source->at = place->at;
    place->source->line = place->line;
    place->source->token_line = place->token_line;
    return place->source;
}

/* Nearly every number is one or two digits and one blank, in an order that no branch predictor
 * can guess; so that case has no branch on the length. */
__attribute__((always_inline)) static inline bool number(cursor *place, const char *what,
                                                         uint32_t *value, hdx_error *error)
{
    const uint32_t first = place->at[0] - (uint32_t)'0';
    const uint32_t second = place->at[1] - (uint32_t)'0';
    const uint32_t two_digits = second < 10;
    const uint32_t blank = place->at[1 + two_digits];
    const uint32_t newline = blank == '\n';
    if (__builtin_expect(first < 10 && (newline + (blank == ' ')) != 0, 1)) {
        *value = first + ((first * 9 + second) & -two_digits);
        place->at += 2 + two_digits;
        place->token_line = place->line;
        place->line += newline;
        return true;
    }
    uint32_t any = 0;
    const bool ok = hdx_source_number(store(place), what, &any, error);
    *place = load(place->source);
    *value = any;
    return ok;
}

__attribute__((always_inline)) static inline bool
read_cell(cursor *place, const hdx_board *board, const char *what, hdx_cell *cell, hdx_error *error)
{
    uint32_t row;
    uint32_t col;
    if (!number(place, what, &row, error) || !number(place, what, &col, error))
        return false;
    if (row - 1 >= (uint32_t)board->rows || col - 1 >= (uint32_t)board->cols)
        return HDX_FAIL_TOKEN(
            store(place), error, "%s, (%" PRIu32 ",%" PRIu32 "), is off the %dx%d board%s", what,
            row, col, board->rows, board->cols, row || col ? "" : "; is the case cut short?");
    *cell = (hdx_cell){(int32_t)row - 1, (int32_t)col - 1};
    return true;
}

/* Looks only at what has already arrived: the writer may keep its end of a pipe open. */
static void finish(hdx_reader *reader)
{
    reader->finished = true;
    reader->source.exhausted = true;
    if (hdx_source_skip_blanks(&reader->source) > ' ')
        reader->unread_line = reader->source.line;
}

static bool read_poj(hdx_reader *reader, hdx_error *error)
{
    hdx_puzzle *puzzle = &reader->puzzle;
    cursor place = load(&reader->source);
    uint32_t rows;
    uint32_t cols;
    uint32_t length;
    if (!number(&place, "the number of rows", &rows, error) ||
        !number(&place, "the number of columns", &cols, error) ||
        !number(&place, "the snake's length", &length, error))
        return false;
    if ((rows | cols | length) == 0) {
        store(&place);
        finish(reader);
        return true;
    }
    if (!hdx_board_renew(&puzzle->board, rows, cols, error) || !hdx_check_length(length, error))
        return hdx_source_blame(store(&place), error);
    hdx_board *board = puzzle->board;

    uint64_t segment_lines[HDX_MAX_LENGTH];
    for (uint32_t i = 0; i < length; i++) {
        if (!read_cell(&place, board, "a cell of the snake", &puzzle->snake[i], error))
            return false;
        segment_lines[i] = place.token_line;
        if (!hdx_check_segment(board, puzzle->snake, i, error))
            return hdx_source_blame(store(&place), error);
    }

    uint32_t stones;
    if (!number(&place, "the number of stones", &stones, error))
        return false;
    for (hdx_cell stone; stones > 0; stones--) {
        if (!read_cell(&place, board, "a stone's cell", &stone, error))
            return false;
        hdx_board_set_stone(board, stone, true);
    }
    store(&place);

    for (uint32_t i = 0; i < length; i++) {
        if (hdx_board_has_stone(board, puzzle->snake[i]) &&
            !hdx_check_segment(board, puzzle->snake, i, error)) {
            hdx_error_locate(error, reader->source.name, segment_lines[i]);
            return false;
        }
    }
    puzzle->length = length;
    puzzle->exit = (hdx_cell){0, 0};
    puzzle->rule = HDX_RULE_STRICT;
    return true;
}

static bool poj_holds(const hdx_puzzle *puzzle, hdx_error *why)
{
    return hdx_cell_equal(puzzle->exit, (hdx_cell){0, 0}) ||
           HDX_FAIL(why, "the POJ format has its exit at (1,1), not at (%d,%d)",
                    puzzle->exit.row + 1, puzzle->exit.col + 1);
}

/* Several times as fast as fprintf, which would be most of the cost of generating a puzzle. */
static void put_number(FILE *out, uint32_t value, char blank)
{
    char digits[10];
    size_t count = 0;
    do
        digits[count++] = (char)('0' + value % 10);
    while (value /= 10);
    while (count)
        putc_unlocked(digits[--count], out);
    putc_unlocked(blank, out);
}

static void put_cell(FILE *out, hdx_cell cell)
{
    put_number(out, (uint32_t)cell.row + 1, ' ');
    put_number(out, (uint32_t)cell.col + 1, '\n');
}

static bool write_poj(FILE *out, const hdx_puzzle *puzzle)
{
    const hdx_board *board = puzzle->board;
    flockfile(out);
    put_number(out, (uint32_t)board->rows, ' ');
    put_number(out, (uint32_t)board->cols, ' ');
    put_number(out, puzzle->length, '\n');
    for (uint32_t i = 0; i < puzzle->length; i++)
        put_cell(out, puzzle->snake[i]);
    put_number(out, hdx_board_count_stones(board), '\n');
    const uint32_t *word = board->stones;
    for (int32_t row = 0; row < board->rows; row++)
        for (int32_t col = 0; col < board->cols; col += 32)
            for (uint32_t bits = *word++; bits; bits &= bits - 1)
                put_cell(out, (hdx_cell){row, col + __builtin_ctz(bits)});
    putc_unlocked('\n', out);
    funlockfile(out);
    return true;
}

const hdx_codec hdx_poj_codec = {"poj", read_poj, poj_holds, write_poj, "0 0 0\n"};
