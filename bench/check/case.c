#include "bench/check/case.h"

#include <inttypes.h>
#include <string.h>

#include "formats/format.h"
#include "support/array.h"
#include "support/error.h"

bool case_copy(test_case *copy, const test_case *original, hdx_error *error)
{
    *copy =
        (test_case){.puzzle = hdx_puzzle_copy(original->puzzle, error), .known = original->known};
    if (!copy->puzzle || !original->listing)
        return copy->puzzle != NULL;
    copy->listing = calloc(original->listed + 1, sizeof *copy->listing);
    if (!copy->listing) {
        case_free(copy);
        return HDX_FAIL_MEMORY(error);
    }
    copy->listed = original->listed;
    memcpy(copy->listing, original->listing, copy->listed * sizeof *copy->listing);
    return true;
}

void case_free(test_case *item)
{
    hdx_puzzle_free(item->puzzle);
    free(item->listing);
    *item = (test_case){0};
}

bool case_list_stones(test_case *item, size_t spare, hdx_error *error)
{
    const hdx_board *board = item->puzzle->board;
    hdx_cell *listing = calloc(hdx_board_count_stones(board) + spare + 1, sizeof *listing);
    if (!listing)
        return HDX_FAIL_MEMORY(error);
    free(item->listing);
    item->listing = listing;
    item->listed = 0;
    for (hdx_cell cell = {0, 0}; cell.row < board->rows; cell.row++)
        for (cell.col = 0; cell.col < board->cols; cell.col++)
            if (hdx_board_has_stone(board, cell))
                listing[item->listed++] = cell;
    return true;
}

bool cases_take(case_list *list, test_case *item, hdx_error *error)
{
    if (!HDX_RESERVE(list->items, list->capacity, list->count + 1, error)) {
        case_free(item);
        return false;
    }
    list->items[list->count++] = *item;
    *item = (test_case){0};
    return true;
}

bool cases_add_copies(case_list *list, const test_case *items, size_t count, hdx_error *error)
{
    for (size_t i = 0; i < count; i++) {
        test_case copy;
        if (!case_copy(&copy, &items[i], error) || !cases_take(list, &copy, error))
            return false;
    }
    return true;
}

void cases_clear(case_list *list)
{
    while (list->count > 0)
        case_free(&list->items[--list->count]);
}

void cases_free(case_list *list)
{
    cases_clear(list);
    free(list->items);
    *list = (case_list){0};
}

hdx_format cases_format(const test_case *items, size_t count)
{
    const hdx_format format = hdx_format_for_rule(items[0].puzzle->rule);
    hdx_error why;
    for (size_t i = 0; i < count; i++)
        if (!hdx_format_holds(format, items[i].puzzle, &why))
            return HDX_FORMAT_JSONL;
    return format;
}

static void write_cells(FILE *out, const hdx_cell *cells, size_t count)
{
    for (size_t i = 0; i < count; i++)
        (void)fprintf(out, "%" PRId32 " %" PRId32 "\n", cells[i].row + 1, cells[i].col + 1);
}

bool case_write(FILE *out, hdx_format format, const test_case *item, hdx_error *error)
{
    const hdx_puzzle *puzzle = item->puzzle;
    if (format != HDX_FORMAT_POJ || !item->listing)
        return hdx_write_puzzle(out, format, puzzle, error);
    (void)fprintf(out, "%" PRId32 " %" PRId32 " %" PRIu32 "\n", puzzle->board->rows,
                  puzzle->board->cols, puzzle->length);
    write_cells(out, puzzle->snake, puzzle->length);
    (void)fprintf(out, "%zu\n", item->listed);
    write_cells(out, item->listing, item->listed);
    (void)fputc('\n', out);
    return true;
}
