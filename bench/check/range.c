#include "bench/check/range.h"

#include <inttypes.h>

#include "formats/format.h"
#include "puzzle/puzzle.h"
#include "support/error.h"

enum {
    GRID_MAX_LENGTH = 9,
};

puzzle_range range_of_judge(hdx_rule rule, bool single_case)
{
    const puzzle_sizes poj = {{1, 20}, {1, 20}, {2, 8}};
    const puzzle_sizes grid = {{1, 15}, {1, 15}, {single_case ? 3 : 1, GRID_MAX_LENGTH}};
    return (puzzle_range){rule == HDX_RULE_STRICT ? poj : grid, rule, true};
}

puzzle_range range_unlimited(hdx_rule rule)
{
    return (puzzle_range){{{1, HDX_MAX_SIDE}, {1, HDX_MAX_SIDE}, {1, HDX_MAX_LENGTH}}, rule, false};
}

puzzle_range range_override(puzzle_range range, const puzzle_sizes *chosen)
{
    if (chosen->rows.high)
        range.sizes.rows = chosen->rows;
    if (chosen->cols.high)
        range.sizes.cols = chosen->cols;
    if (chosen->length.high)
        range.sizes.length = chosen->length;
    return range;
}

bool range_check(const puzzle_range *range, hdx_error *error)
{
    const puzzle_sizes *sizes = &range->sizes;
    const bool grid = range->judge_format && range->rule == HDX_RULE_FOLLOW;
    if (grid && sizes->length.low > GRID_MAX_LENGTH)
        return HDX_FAIL(error, "the grid format holds no snake longer than %d", GRID_MAX_LENGTH);
    if (sizes->length.low + grid > sizes->rows.high * sizes->cols.high)
        return HDX_FAIL(error,
                        "a snake of length %" PRIu64 "%s does not fit on %" PRIu64 "x%" PRIu64,
                        sizes->length.low, grid ? " with an exit beside it" : "", sizes->rows.high,
                        sizes->cols.high);
    return true;
}

bool range_holds(const puzzle_range *range, const hdx_puzzle *puzzle)
{
    hdx_error why;
    return puzzle->rule == range->rule &&
           range_contains(range->sizes.rows, (uint64_t)puzzle->board->rows) &&
           range_contains(range->sizes.cols, (uint64_t)puzzle->board->cols) &&
           range_contains(range->sizes.length, puzzle->length) &&
           (!range->judge_format ||
            hdx_format_holds(hdx_format_for_rule(range->rule), puzzle, &why));
}
