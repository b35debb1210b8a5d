#include "bench/check/reductions.h"

#include <string.h>

#include "bench/check/sketch.h"
#include "support/array.h"

enum {
    FORMAT_FITTINGS = 4,
};

uint64_t case_cells(const test_case *item)
{
    return (uint64_t)item->puzzle->board->rows * (uint64_t)item->puzzle->board->cols;
}

bool case_is_smaller(const test_case *a, const test_case *b)
{
    const uint64_t measures[][2] = {
        {cases_format(a, 1) == HDX_FORMAT_JSONL, cases_format(b, 1) == HDX_FORMAT_JSONL},
        {case_cells(a), case_cells(b)},
        {a->puzzle->length, b->puzzle->length},
        {hdx_board_count_stones(a->puzzle->board), hdx_board_count_stones(b->puzzle->board)},
        {a->listing ? a->listed + 1 : 0, b->listing ? b->listed + 1 : 0},
    };
    for (size_t i = 0; i < HDX_COUNT_OF(measures); i++)
        if (measures[i][0] != measures[i][1])
            return measures[i][0] < measures[i][1];
    return false;
}

static uint32_t extent(reduction_kind kind, const test_case *item)
{
    switch (kind) {
    case DROP_ROWS:
        return (uint32_t)item->puzzle->board->rows;
    case DROP_COLS:
        return (uint32_t)item->puzzle->board->cols;
    case DROP_SEGMENTS:
        return item->puzzle->length;
    case DROP_LISTED:
        return (uint32_t)item->listed;
    case DROP_STONES:
        return hdx_board_count_stones(item->puzzle->board);
    default:
        return FORMAT_FITTINGS;
    }
}

bool reduction_settle(reduction *step, const test_case *item)
{
    for (; step->kind < REDUCTION_KINDS; *step = (reduction){step->kind + 1, UINT32_MAX, 0}) {
        const uint32_t count = extent(step->kind, item);
        step->span = HDX_MIN(step->span, step->kind == FIT_FORMAT ? 1 : count);
        for (; step->span > 0; step->span /= 2, step->from = 0)
            if (step->from < count)
                return true;
    }
    return false;
}

/* Two lines go at every offset, since dropping one alone changes the parity of each way round. */
void reduction_skip(reduction *step)
{
    step->from += step->kind <= DROP_COLS && step->span <= 3 ? 1 : step->span;
}

static void drop_cells(hdx_cell *cells, size_t count, uint32_t from, uint32_t span)
{
    memmove(cells + from, cells + from + span, (count - from - span) * sizeof *cells);
}

static void drop_stones(sketch *draft, uint32_t from, uint32_t span)
{
    uint32_t number = 0;
    for (hdx_cell cell = {0, 0}; cell.row < draft->board->rows; cell.row++)
        for (cell.col = 0; cell.col < draft->board->cols; cell.col++)
            if (hdx_board_has_stone(draft->board, cell) && number++ - from < span)
                hdx_board_set_stone(draft->board, cell, false);
}

static bool reduce(sketch *draft, reduction_kind kind, uint32_t from, uint32_t span,
                   hdx_error *error)
{
    switch (kind) {
    case DROP_ROWS:
        return sketch_reshape(
            draft, (reshaping){.at.row = (int32_t)from, .added.row = -(int32_t)span}, error);
    case DROP_COLS:
        return sketch_reshape(
            draft, (reshaping){.at.col = (int32_t)from, .added.col = -(int32_t)span}, error);
    case DROP_SEGMENTS:
        drop_cells(draft->snake, draft->length, from, span);
        draft->length -= span;
        return true;
    case DROP_LISTED:
        drop_cells(draft->listing, draft->listed, from, span);
        draft->listed -= span;
        return true;
    case DROP_STONES:
        drop_stones(draft, from, span);
        return true;
    default:
        free(draft->listing);
        draft->listing = NULL;
        return sketch_reshape(draft, (reshaping){.flip_rows = from & 1, .flip_cols = from & 2},
                              error);
    }
}

bool reduction_apply(reduction step, const test_case *item, const puzzle_range *range,
                     test_case *made, hdx_error *error)
{
    sketch draft;
    if (!sketch_of(&draft, item, error))
        return false;
    if (!reduce(&draft, step.kind, step.from,
                HDX_MIN(step.span, extent(step.kind, item) - step.from), error)) {
        sketch_discard(&draft);
        return false;
    }
    if (!sketch_finish(&draft, range, made, error))
        return false;
    if (made->puzzle && !case_is_smaller(made, item))
        case_free(made);
    return true;
}
