#include "bench/check/alternatives.h"

#include "bench/check/reductions.h"
#include "support/array.h"

enum {
    FRESH_CELLS = 30,
    FRESH_LEAST_SIDE = 3,
    TRIES_EACH = 16,
};

/* Equal sizes keep their order, which qsort() does not promise. */
static bool insert_by_size(case_list *list, test_case *item, hdx_error *error)
{
    if (!cases_take(list, item, error))
        return false;
    test_case *place = &list->items[list->count - 1];
    const test_case added = *place;
    for (; place > list->items && case_cells(&added) < case_cells(place - 1); place--)
        place[0] = place[-1];
    *place = added;
    return true;
}

static gen_range clamped(gen_range range, uint64_t low, uint64_t high)
{
    high = HDX_MAX(range.low, HDX_MIN(range.high, high));
    return (gen_range){HDX_MAX(range.low, HDX_MIN(low, high)), high};
}

static bool invent_small(inventor *maker, const puzzle_sizes *sizes, const test_case *item,
                         test_case *made, hdx_error *error)
{
    const int32_t cells = (int32_t)HDX_MIN(case_cells(item) - 1, FRESH_CELLS);
    const int32_t rows = pick_between(maker, FRESH_LEAST_SIDE, cells / FRESH_LEAST_SIDE);
    const uint64_t cols = (uint64_t)(cells / rows);
    maker->range.sizes = (puzzle_sizes){clamped(sizes->rows, (uint64_t)rows, (uint64_t)rows),
                                        clamped(sizes->cols, cols, cols),
                                        clamped(sizes->length, 1, item->puzzle->length + 1)};
    return invent_ordinary(maker, made, error);
}

static bool invent_neighbour(inventor *maker, const puzzle_sizes *sizes, const test_case *item,
                             test_case *made, hdx_error *error)
{
    const uint64_t side = (uint64_t)HDX_MAX(item->puzzle->board->rows, item->puzzle->board->cols);
    maker->range.sizes = (puzzle_sizes){clamped(sizes->rows, 1, side + 1),
                                        clamped(sizes->cols, 1, side + 1), sizes->length};
    return invent_variant(maker, item, made, error);
}

bool collect_alternatives(inventor *maker, const puzzle_range *range, const test_case *item,
                          size_t fresh, size_t variants, case_list *found, hdx_error *error)
{
    const size_t wanted = found->count + variants + fresh;
    maker->range.judge_format = cases_format(item, 1) != HDX_FORMAT_JSONL;
    for (size_t tries = 0; tries < TRIES_EACH * wanted && found->count < wanted; tries++) {
        test_case made;
        if (wanted - found->count > variants
                ? !invent_small(maker, &range->sizes, item, &made, error)
                : !invent_neighbour(maker, &range->sizes, item, &made, error))
            return false;
        if (!made.puzzle || case_cells(&made) > case_cells(item) ||
            hdx_puzzle_equal(made.puzzle, item->puzzle))
            case_free(&made);
        else if (!insert_by_size(found, &made, error))
            return false;
    }
    return true;
}
