/* The format of Codeforces 225D: sizes, then a picture of the board. */
#include <inttypes.h>

#include "formats/codec.h"

enum {
    MOST_SEGMENTS = 9,
};

/* The line on which each thing was seen, or 0. */
typedef struct {
    uint64_t exit;
    uint64_t segments[MOST_SEGMENTS];
} sightings;

static bool is_cell(int byte)
{
    return byte == '.' || byte == '#' || byte == '@' || (byte >= '1' && byte <= '9');
}

static bool place(hdx_reader *reader, sightings *seen, int symbol, hdx_cell cell, hdx_error *error)
{
    hdx_puzzle *puzzle = &reader->puzzle;
    if (symbol == '.' || symbol == '#') {
        hdx_board_set_stone(puzzle->board, cell, symbol == '#');
        return true;
    }
    const bool is_exit = symbol == '@';
    uint64_t *line = is_exit ? &seen->exit : &seen->segments[symbol - '1'];
    if (*line)
        return HDX_FAIL_TOKEN(&reader->source, error, "the %s '%c' appears twice",
                              is_exit ? "exit" : "digit", symbol);
    *line = reader->source.line;
    *(is_exit ? &puzzle->exit : &puzzle->snake[symbol - '1']) = cell;
    return true;
}

static bool read_row(hdx_reader *reader, sightings *seen, int32_t row, hdx_error *error)
{
    hdx_source *source = &reader->source;
    const hdx_board *board = reader->puzzle.board;
    int byte = hdx_source_skip_blanks(source);
    if (byte == HDX_END_OF_INPUT)
        return HDX_FAIL_TOKEN(source, error, "the case is cut short: it has %d of its %d rows", row,
                              board->rows);
    source->token_line = source->line;
    int32_t col = 0;
    for (; is_cell(byte); col++, byte = hdx_source_peek(source, 0)) {
        if (col == board->cols)
            return HDX_FAIL_TOKEN(source, error, "ragged row: row %d is longer than %d cells",
                                  row + 1, board->cols);
        if (!place(reader, seen, byte, (hdx_cell){row, col}, error))
            return false;
        source->at++;
    }
    if (!hdx_source_at_blank(source)) {
        hdx_source_unexpected(source, "a row; the cells are . # @ and 1 to 9", error);
        return false;
    }
    return col == board->cols ||
           HDX_FAIL_TOKEN(source, error, "ragged row: row %d has a length of %d, not %d", row + 1,
                          col, board->cols);
}

static bool gather_snake(hdx_reader *reader, const sightings *seen, hdx_error *error)
{
    hdx_puzzle *puzzle = &reader->puzzle;
    const char *name = reader->source.name;
    puzzle->length = MOST_SEGMENTS;
    while (puzzle->length > 1 && !seen->segments[puzzle->length - 1])
        puzzle->length--;
    for (uint32_t i = 0; i < puzzle->length; i++) {
        if (!seen->segments[i])
            return HDX_FAIL_AT(error, name, reader->puzzle_line,
                               "the snake's digit '%" PRIu32 "' is missing", i + 1);
        if (!hdx_check_segment(puzzle->board, puzzle->snake, i, error)) {
            hdx_error_locate(error, name, seen->segments[i]);
            return false;
        }
    }
    return true;
}

static bool read_grid(hdx_reader *reader, hdx_error *error)
{
    hdx_source *source = &reader->source;
    uint32_t rows;
    uint32_t cols;
    if (!hdx_source_number(source, "the number of rows", &rows, error) ||
        !hdx_source_number(source, "the number of columns", &cols, error))
        return false;
    if (!hdx_board_renew(&reader->puzzle.board, rows, cols, error))
        return hdx_source_blame(source, error);
    sightings seen = {0};
    for (int32_t row = 0; row < (int32_t)rows; row++)
        if (!read_row(reader, &seen, row, error))
            return false;
    if (!seen.exit)
        return HDX_FAIL_AT(error, source->name, reader->puzzle_line, "the exit '@' is missing");
    reader->puzzle.rule = HDX_RULE_FOLLOW;
    return gather_snake(reader, &seen, error);
}

static char symbol_at(const hdx_puzzle *puzzle, hdx_cell cell)
{
    if (hdx_board_has_stone(puzzle->board, cell))
        return '#';
    for (uint32_t i = 0; i < puzzle->length; i++)
        if (hdx_cell_equal(cell, puzzle->snake[i]))
            return (char)('1' + i);
    return hdx_cell_equal(cell, puzzle->exit) ? '@' : '.';
}

static bool grid_holds(const hdx_puzzle *puzzle, hdx_error *why)
{
    if (puzzle->length > MOST_SEGMENTS)
        return HDX_FAIL(why, "the grid format holds snakes of up to %d cells, not %" PRIu32,
                        MOST_SEGMENTS, puzzle->length);
    return symbol_at(puzzle, puzzle->exit) == '@' ||
           HDX_FAIL(why, "the grid format cannot show an exit under a stone or the snake");
}

static bool write_grid(FILE *out, const hdx_puzzle *puzzle)
{
    const hdx_board *board = puzzle->board;
    (void)fprintf(out, "%d %d\n", board->rows, board->cols);
    char line[HDX_MAX_SIDE + 1];
    line[board->cols] = '\n';
    for (int32_t row = 0; row < board->rows; row++) {
        for (int32_t col = 0; col < board->cols; col++)
            line[col] = symbol_at(puzzle, (hdx_cell){row, col});
        (void)fwrite(line, 1, (size_t)board->cols + 1, out);
    }
    return true;
}

const hdx_codec hdx_grid_codec = {"grid", read_grid, grid_holds, write_grid, ""};
