#include "generators/draft.h"

#include <string.h>

#include "support/array.h"

enum {
    BLIND_PICKS = 64,
    WORK_OF_ANY_DRAFT = 200, /* so that a budget is not endless on a tiny board */
};

static bool reset(puzzle_draft *draft, hdx_error *error)
{
    const hdx_board *board = draft->board;
    draft->exit = (hdx_cell){0, 0};
    draft->misfit = NULL;
    draft->work = WORK_OF_ANY_DRAFT + (uint64_t)board->rows * (uint64_t)board->cols;
    return hdx_board_renew(&draft->taken, board->rows, board->cols, error);
}

bool draft_start(puzzle_draft *draft, uint32_t rows, uint32_t cols, hdx_error *error)
{
    return hdx_board_renew(&draft->board, rows, cols, error) && reset(draft, error);
}

bool draft_start_on(puzzle_draft *draft, hdx_board *board, hdx_error *error)
{
    hdx_board *old = draft->board;
    draft->board = hdx_board_retain(board);
    hdx_board_release(old);
    return reset(draft, error);
}

bool draft_finish(puzzle_draft *draft, hdx_rule rule, hdx_puzzle **puzzle, hdx_error *error)
{
    *puzzle = NULL;
    if (!draft->misfit && (draft->free_exit || draft->random_exit) &&
        draft_covers(draft, draft->exit))
        draft->misfit = "the snake lies on the exit";
    if (draft->misfit)
        return true;
    *puzzle =
        hdx_puzzle_on_board(draft->board, draft->snake, draft->length, draft->exit, rule, error);
    return *puzzle != NULL;
}

void draft_free(puzzle_draft *draft)
{
    random_free(draft->random);
    hdx_board_release(draft->board);
    hdx_board_release(draft->taken);
}

void draft_take_stones(puzzle_draft *draft)
{
    memcpy(draft->taken->stones, draft->board->stones,
           hdx_board_words(draft->board) * sizeof draft->board->stones[0]);
}

static hdx_cell cell_at(const hdx_board *board, uint32_t index)
{
    return (hdx_cell){(int32_t)index / board->cols, (int32_t)index % board->cols};
}

bool draft_pick_open(puzzle_draft *draft, const hdx_board *board, hdx_cell *cell)
{
    const uint32_t area = (uint32_t)(board->rows * board->cols);
    for (int i = 0; i < BLIND_PICKS; i++) {
        *cell = cell_at(board, random_below(draft->random, area));
        if (!hdx_board_has_stone(board, *cell))
            return true;
    }
    const uint32_t open = area - hdx_board_count_stones(board);
    if (open == 0)
        return false;
    for (uint32_t i = 0, skip = random_below(draft->random, open);; i++) {
        *cell = cell_at(board, i);
        if (!hdx_board_has_stone(board, *cell) && skip-- == 0)
            return true;
    }
}

void draft_place_exit(puzzle_draft *draft)
{
    if (!draft->random_exit || draft->misfit)
        return;
    draft_take_stones(draft);
    for (uint32_t i = 0; i < draft->length; i++)
        hdx_board_set_stone(draft->taken, draft->snake[i], true);
    if (!draft_pick_open(draft, draft->taken, &draft->exit))
        draft->misfit = "the snake leaves no free cell for the exit";
}

void draft_scatter(puzzle_draft *draft, uint32_t per_thousand)
{
    /* One draw of nine digits serves three cells. */
    hdx_board *board = draft->board;
    for (int32_t row = 0; row < board->rows; row++) {
        uint32_t digits = 0;
        for (int32_t col = 0; col < board->cols; col++, digits /= 1000) {
            if (col % 3 == 0)
                digits = random_below(draft->random, 1000000000);
            board->stones[hdx_board_word_of(board, (hdx_cell){row, col})] |=
                (uint32_t)(digits % 1000 < per_thousand) << col % 32;
        }
    }
    for (uint32_t i = 0; i < draft->length; i++)
        hdx_board_set_stone(board, draft->snake[i], false);
    hdx_board_set_stone(board, draft->exit, false);
}

void draft_fill(puzzle_draft *draft, hdx_cell corner, int32_t rows, int32_t cols, bool stone)
{
    const int32_t bottom = HDX_MIN(corner.row + rows, draft->board->rows);
    const int32_t right = HDX_MIN(corner.col + cols, draft->board->cols);
    for (int32_t row = corner.row; row < bottom; row++)
        for (int32_t col = corner.col; col < right; col++)
            hdx_board_set_stone(draft->board, (hdx_cell){row, col}, stone);
}

uint32_t draft_segment_at(const puzzle_draft *draft, hdx_cell cell, uint32_t count)
{
    uint32_t index = 0;
    while (index < count && !hdx_cell_equal(draft->snake[index], cell))
        index++;
    return index;
}
