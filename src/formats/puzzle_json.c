#include "formats/puzzle_json.h"

#include <string.h>

#include "support/error.h"

/* Jansson's *_new functions take over their value, and fail cleanly when anything is NULL. */
static json_t *discard(json_t *value)
{
    json_decref(value);
    return NULL;
}

json_t *hdx_board_to_json(const hdx_board *board)
{
    json_t *rows = json_array();
    char line[HDX_MAX_SIDE];
    for (int32_t row = 0; row < board->rows; row++) {
        for (int32_t col = 0; col < board->cols; col++)
            line[col] = hdx_board_has_stone(board, (hdx_cell){row, col}) ? '#' : '.';
        if (json_array_append_new(rows, json_stringn_nocheck(line, (size_t)board->cols)) != 0)
            return discard(rows);
    }
    return rows;
}

static bool read_row(hdx_board *board, int32_t row, const json_t *value, hdx_error *error)
{
    const char *line = json_string_value(value);
    if (!line || line[strspn(line, ".#")] != '\0')
        return HDX_FAIL(error, "row %d of \"board\" should be a string of '.' and '#'", row + 1);
    if (strlen(line) != (size_t)board->cols)
        return HDX_FAIL(error, "ragged row: row %d of \"board\" has a length of %zu, not %d",
                        row + 1, strlen(line), board->cols);
    for (int32_t col = 0; col < board->cols; col++)
        hdx_board_set_stone(board, (hdx_cell){row, col}, line[col] == '#');
    return true;
}

hdx_board *hdx_board_from_json(const json_t *rows, hdx_error *error)
{
    const json_t *first = json_array_get(rows, 0);
    if (!json_is_string(first)) {
        HDX_FAIL(error, "\"board\" should be an array of rows, such as [\"..#\",\"...\"]");
        return NULL;
    }
    hdx_board *board =
        hdx_board_new((int64_t)json_array_size(rows), (int64_t)json_string_length(first), error);
    for (int32_t row = 0; board && row < board->rows; row++) {
        if (!read_row(board, row, json_array_get(rows, (size_t)row), error)) {
            hdx_board_release(board);
            return NULL;
        }
    }
    return board;
}

static json_t *cell_to_json(hdx_cell cell)
{
    return json_pack("[ii]", cell.row + 1, cell.col + 1);
}

static json_t *snake_to_json(const hdx_puzzle *puzzle)
{
    json_t *cells = json_array();
    for (uint32_t i = 0; i < puzzle->length; i++)
        if (json_array_append_new(cells, cell_to_json(puzzle->snake[i])) != 0)
            return discard(cells);
    return cells;
}

json_t *hdx_puzzle_to_json(const hdx_puzzle *puzzle)
{
    json_t *object = json_object();
    int failed = 0;
    if (puzzle->id)
        failed |= json_object_set_new(object, "id", json_string(puzzle->id));
    if (puzzle->family)
        failed |= json_object_set_new(object, "family", json_string(puzzle->family));
    failed |= json_object_set_new(object, "rule", json_string(hdx_rule_name(puzzle->rule)));
    failed |= json_object_set_new(object, "exit", cell_to_json(puzzle->exit));
    failed |= json_object_set_new(object, "snake", snake_to_json(puzzle));
    if (puzzle->expected != HDX_ANSWER_UNKNOWN)
        failed |= json_object_set_new(object, "expected", json_integer(puzzle->expected));
    if (puzzle->origin)
        failed |= json_object_set_new(object, "origin", json_loads(puzzle->origin, 0, NULL));
    return failed ? discard(object) : object;
}

static bool read_cell(const json_t *pair, const char *what, hdx_cell *cell, hdx_error *error)
{
    const json_t *row_value = json_array_get(pair, 0);
    const json_t *col_value = json_array_get(pair, 1);
    if (json_array_size(pair) != 2 || !json_is_integer(row_value) || !json_is_integer(col_value))
        return HDX_FAIL(error, "%s should be [row, column], counted from 1", what);
    const json_int_t row = json_integer_value(row_value);
    const json_int_t col = json_integer_value(col_value);
    if (row < 1 || col < 1 || row > HDX_MAX_SIDE || col > HDX_MAX_SIDE)
        return HDX_FAIL(error, "%s, (%lld,%lld), is off the board; cells count from 1", what, row,
                        col);
    *cell = (hdx_cell){(int32_t)row - 1, (int32_t)col - 1};
    return true;
}

static bool read_snake(const json_t *cells, hdx_cell *snake, hdx_error *error)
{
    if (!json_is_array(cells))
        return HDX_FAIL(error, "\"snake\" should be an array of cells, the head first");
    if (!hdx_check_length((int64_t)json_array_size(cells), error))
        return false;
    for (size_t i = 0; i < json_array_size(cells); i++)
        if (!read_cell(json_array_get(cells, i), "a cell of \"snake\"", &snake[i], error))
            return false;
    return true;
}

static bool read_rule(const json_t *name, hdx_rule *rule, hdx_error *error)
{
    if (!json_is_string(name))
        return HDX_FAIL(error, "\"rule\" should be \"strict\" or \"follow\"");
    return hdx_rule_parse(json_string_value(name), rule, error);
}

/* An optional member may be null, as data frames write what they lack. */
static const json_t *optional(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static bool read_text(const json_t *object, const char *key, char **member, hdx_error *error)
{
    const json_t *value = optional(object, key);
    if (value && !json_is_string(value))
        return HDX_FAIL(error, "\"%s\" should be a string", key);
    return hdx_puzzle_set_text(member, json_string_value(value), error);
}

static bool read_details(const json_t *object, hdx_puzzle *puzzle, hdx_error *error)
{
    const json_t *expected = optional(object, "expected");
    if (expected) {
        puzzle->expected = json_integer_value(expected);
        if (!json_is_integer(expected) || puzzle->expected < HDX_ANSWER_UNSOLVABLE ||
            puzzle->expected > INT32_MAX)
            return HDX_FAIL(error, "\"expected\" should be a number of moves, or -1");
    }
    const json_t *origin = optional(object, "origin");
    if (origin && !json_is_object(origin))
        return HDX_FAIL(error, "\"origin\" should be an object");
    if (origin && !(puzzle->origin = json_dumps(origin, JSON_COMPACT)))
        return HDX_FAIL_MEMORY(error);
    return read_text(object, "id", &puzzle->id, error) &&
           read_text(object, "family", &puzzle->family, error);
}

hdx_puzzle *hdx_puzzle_from_json(const json_t *object, hdx_board *board, hdx_error *error)
{
    const json_t *cells = json_object_get(object, "snake");
    hdx_cell snake[HDX_MAX_LENGTH];
    hdx_cell exit;
    hdx_rule rule;
    if (!read_snake(cells, snake, error) ||
        !read_cell(json_object_get(object, "exit"), "\"exit\"", &exit, error) ||
        !read_rule(json_object_get(object, "rule"), &rule, error))
        return NULL;
    hdx_puzzle *puzzle =
        hdx_puzzle_on_board(board, snake, (uint32_t)json_array_size(cells), exit, rule, error);
    if (puzzle && !read_details(object, puzzle, error)) {
        hdx_puzzle_free(puzzle);
        return NULL;
    }
    return puzzle;
}
