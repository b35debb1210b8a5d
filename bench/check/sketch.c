#include "bench/check/sketch.h"

#include <string.h>

#include "support/array.h"
#include "support/error.h"

static void begin(sketch *draft, hdx_board *board, hdx_rule rule)
{
    draft->board = board;
    draft->exit = (hdx_cell){0, 0};
    draft->rule = rule;
    draft->listing = NULL;
    draft->listed = 0;
    draft->length = 0;
}

bool sketch_blank(sketch *draft, int32_t rows, int32_t cols, hdx_rule rule, hdx_error *error)
{
    begin(draft, hdx_board_new(rows, cols, error), rule);
    return draft->board != NULL;
}

bool sketch_of(sketch *draft, const test_case *item, hdx_error *error)
{
    const hdx_puzzle *puzzle = item->puzzle;
    begin(draft, hdx_board_clone(puzzle->board, error), puzzle->rule);
    if (!draft->board)
        return false;
    draft->exit = puzzle->exit;
    draft->length = puzzle->length;
    memcpy(draft->snake, puzzle->snake, puzzle->length * sizeof *puzzle->snake);
    if (!item->listing)
        return true;
    draft->listing = calloc(item->listed + 1, sizeof *draft->listing);
    if (!draft->listing) {
        sketch_discard(draft);
        return HDX_FAIL_MEMORY(error);
    }
    draft->listed = item->listed;
    memcpy(draft->listing, item->listing, item->listed * sizeof *item->listing);
    return true;
}

void sketch_discard(sketch *draft)
{
    hdx_board_release(draft->board);
    free(draft->listing);
    draft->board = NULL;
    draft->listing = NULL;
}

/* The stones that are still there keep their order, and new ones follow them. */
static bool carry_listing(const sketch *draft, test_case *made, hdx_error *error)
{
    hdx_board *unlisted = hdx_board_clone(draft->board, error);
    if (!unlisted || !case_list_stones(made, draft->listed, error)) {
        hdx_board_release(unlisted);
        return false;
    }
    made->listed = 0;
    for (size_t i = 0; i < draft->listed; i++) {
        if (hdx_board_has_stone(draft->board, draft->listing[i])) {
            made->listing[made->listed++] = draft->listing[i];
            hdx_board_set_stone(unlisted, draft->listing[i], false);
        }
    }
    for (hdx_cell cell = {0, 0}; cell.row < unlisted->rows; cell.row++)
        for (cell.col = 0; cell.col < unlisted->cols; cell.col++)
            if (hdx_board_has_stone(unlisted, cell))
                made->listing[made->listed++] = cell;
    hdx_board_release(unlisted);
    return true;
}

bool sketch_finish(sketch *draft, const puzzle_range *range, test_case *made, hdx_error *error)
{
    *made = (test_case){.puzzle = hdx_puzzle_on_board(draft->board, draft->snake, draft->length,
                                                      draft->exit, draft->rule, error)};
    bool ok = made->puzzle || error->kind == HDX_ERROR_INPUT;
    if (made->puzzle && !range_holds(range, made->puzzle))
        case_free(made);
    if (made->puzzle && draft->listing && !carry_listing(draft, made, error)) {
        case_free(made);
        ok = false;
    }
    sketch_discard(draft);
    return ok;
}

/* Where a row or column goes, or -1 if it is taken out. */
static int32_t shifted(int32_t line, int32_t at, int32_t added)
{
    if (line < at)
        return line;
    return line + added < at ? -1 : line + added;
}

/* The old row or column that a new one is a copy of. */
static int32_t source_of(int32_t line, int32_t at, int32_t added, int32_t old_count)
{
    return HDX_MIN(line < at ? line : HDX_MAX(line - added, at), old_count - 1);
}

static hdx_cell turned(hdx_cell cell, hdx_cell size, const reshaping *change)
{
    const int32_t row = change->flip_rows ? size.row - 1 - cell.row : cell.row;
    const int32_t col = change->flip_cols ? size.col - 1 - cell.col : cell.col;
    return change->transpose ? (hdx_cell){col, row} : (hdx_cell){row, col};
}

static size_t carry_cells(hdx_cell *cells, size_t count, hdx_cell size, const reshaping *change)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const hdx_cell cell = {shifted(cells[i].row, change->at.row, change->added.row),
                               shifted(cells[i].col, change->at.col, change->added.col)};
        if (cell.row >= 0 && cell.col >= 0)
            cells[kept++] = turned(cell, size, change);
    }
    return kept;
}

/* An exit whose row or column is taken out goes to the one that takes its place. */
static int32_t shifted_exit(int32_t line, int32_t at, int32_t added, int32_t count)
{
    const int32_t moved = shifted(line, at, added);
    return moved >= 0 ? moved : HDX_MIN(at, count - 1);
}

bool sketch_reshape(sketch *draft, reshaping change, hdx_error *error)
{
    const hdx_board *old = draft->board;
    const hdx_cell size = {old->rows + change.added.row, old->cols + change.added.col};
    hdx_board *board = change.transpose ? hdx_board_new(size.col, size.row, error)
                                        : hdx_board_new(size.row, size.col, error);
    if (!board)
        return error->kind == HDX_ERROR_INPUT;
    for (hdx_cell cell = {0, 0}; cell.row < size.row; cell.row++) {
        for (cell.col = 0; cell.col < size.col; cell.col++) {
            const hdx_cell source = {
                source_of(cell.row, change.at.row, change.added.row, old->rows),
                source_of(cell.col, change.at.col, change.added.col, old->cols)};
            if (hdx_board_has_stone(old, source))
                hdx_board_set_stone(board, turned(cell, size, &change), true);
        }
    }
    const hdx_cell exit = {
        shifted_exit(draft->exit.row, change.at.row, change.added.row, size.row),
        shifted_exit(draft->exit.col, change.at.col, change.added.col, size.col)};
    draft->exit = turned(exit, size, &change);
    draft->length = (uint32_t)carry_cells(draft->snake, draft->length, size, &change);
    if (draft->listing)
        draft->listed = carry_cells(draft->listing, draft->listed, size, &change);
    hdx_board_release(draft->board);
    draft->board = board;
    return true;
}

bool sketch_has_segment(const sketch *draft, hdx_cell cell)
{
    for (uint32_t i = 0; i < draft->length; i++)
        if (hdx_cell_equal(draft->snake[i], cell))
            return true;
    return false;
}

void sketch_set_stone(sketch *draft, hdx_cell cell, bool stone)
{
    if (hdx_board_contains(draft->board, cell) && !(stone && sketch_has_segment(draft, cell)))
        hdx_board_set_stone(draft->board, cell, stone);
}

void sketch_fill(sketch *draft, hdx_cell corner, int32_t rows, int32_t cols, bool stone)
{
    for (int32_t row = 0; row < rows; row++)
        for (int32_t col = 0; col < cols; col++)
            sketch_set_stone(draft, (hdx_cell){corner.row + row, corner.col + col}, stone);
}

void sketch_advance(sketch *draft, uint32_t direction)
{
    const hdx_cell head = hdx_cell_step(draft->snake[0], direction);
    memmove(draft->snake + 1, draft->snake, (draft->length - 1) * sizeof *draft->snake);
    draft->snake[0] = head;
}

void sketch_reverse(sketch *draft)
{
    for (uint32_t i = 0; i < draft->length / 2; i++) {
        const hdx_cell segment = draft->snake[i];
        draft->snake[i] = draft->snake[draft->length - 1 - i];
        draft->snake[draft->length - 1 - i] = segment;
    }
}
