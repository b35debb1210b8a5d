#include "puzzle/board.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "support/error.h"

bool hdx_board_renew(hdx_board **board, int64_t rows, int64_t cols, hdx_error *error)
{
    if (rows < 1 || cols < 1 || rows > HDX_MAX_SIDE || cols > HDX_MAX_SIDE)
        return HDX_FAIL(error, "the board is %" PRId64 "x%" PRId64 "; each side must be 1 to %d",
                        rows, cols, HDX_MAX_SIDE);
    const uint32_t row_words = (uint32_t)(cols + 31) / 32;
    const size_t words = (size_t)rows * row_words;
    hdx_board *fresh = *board;
    if (!fresh || fresh->references > 1 || fresh->capacity < words) {
        fresh = malloc(sizeof *fresh + words * sizeof fresh->stones[0]);
        if (!fresh)
            return HDX_FAIL_MEMORY(error);
        atomic_init(&fresh->references, 1);
        fresh->capacity = words;
        hdx_board_release(*board);
        *board = fresh;
    }
    fresh->rows = (int32_t)rows;
    fresh->cols = (int32_t)cols;
    fresh->row_words = row_words;
    memset(fresh->stones, 0, words * sizeof fresh->stones[0]);
    return true;
}

hdx_board *hdx_board_new(int64_t rows, int64_t cols, hdx_error *error)
{
    hdx_board *board = NULL;
    return hdx_board_renew(&board, rows, cols, error) ? board : NULL;
}

hdx_board *hdx_board_clone(const hdx_board *board, hdx_error *error)
{
    hdx_board *clone = hdx_board_new(board->rows, board->cols, error);
    if (clone)
        memcpy(clone->stones, board->stones, hdx_board_words(board) * sizeof board->stones[0]);
    return clone;
}

hdx_board *hdx_board_retain(hdx_board *board)
{
    atomic_fetch_add(&board->references, 1);
    return board;
}

void hdx_board_release(hdx_board *board)
{
    if (board && atomic_fetch_sub(&board->references, 1) == 1)
        free(board);
}

bool hdx_board_equal(const hdx_board *a, const hdx_board *b)
{
    return a == b || (a->rows == b->rows && a->cols == b->cols &&
                      memcmp(a->stones, b->stones, hdx_board_words(a) * sizeof a->stones[0]) == 0);
}

uint32_t hdx_board_count_stones(const hdx_board *board)
{
    uint32_t count = 0;
    for (size_t i = 0; i < hdx_board_words(board); i++)
        count += (uint32_t)__builtin_popcount(board->stones[i]);
    return count;
}
