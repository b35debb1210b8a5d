/* The stones of invented puzzles. Unlike the benchmark families, these promise nothing, fit any
 * board down to 1x1, and may change from one release to the next. */
#include "bench/check/inventor.h"

#include "support/array.h"
#include "support/error.h"

static void fill_board(sketch *draft)
{
    sketch_fill(draft, (hdx_cell){0, 0}, draft->board->rows, draft->board->cols, true);
}

void scatter_stones(inventor *self, sketch *draft, uint32_t per_thousand, bool stone)
{
    const uint64_t cells = (uint64_t)draft->board->rows * (uint64_t)draft->board->cols;
    const uint64_t count = (cells * per_thousand + random_below(self->random, 1000)) / 1000;
    for (uint64_t i = 0; i < count; i++)
        sketch_set_stone(draft, pick_cell(self, draft->board), stone);
}

void dig_tunnel(inventor *self, sketch *draft, hdx_cell from, hdx_cell to)
{
    bool vertical = one_in(self, 2);
    sketch_set_stone(draft, from, false);
    while (!hdx_cell_equal(from, to)) {
        vertical = from.col == to.col || (from.row != to.row && vertical != one_in(self, 4));
        from = hdx_cell_step(from, vertical ? (from.row < to.row ? HDX_DOWN : HDX_UP)
                                            : (from.col < to.col ? HDX_RIGHT : HDX_LEFT));
        sketch_set_stone(draft, from, false);
    }
}

/* Opens a room around a cell. Some keep a pillar, and so become a ring. */
static void dig_room(inventor *self, sketch *draft, hdx_cell inside, int32_t largest)
{
    const hdx_board *board = draft->board;
    const hdx_cell size = pick_in_box(self, (hdx_cell){2, 2}, (hdx_cell){largest, largest});
    hdx_cell corner =
        pick_in_box(self, (hdx_cell){inside.row - size.row + 1, inside.col - size.col + 1}, inside);
    corner.row = HDX_MAX(0, HDX_MIN(corner.row, board->rows - size.row));
    corner.col = HDX_MAX(0, HDX_MIN(corner.col, board->cols - size.col));
    sketch_fill(draft, corner, size.row, size.col, false);
    if (one_in(self, 4))
        sketch_fill(draft, (hdx_cell){corner.row + 1, corner.col + 1}, size.row - 2, size.col - 2,
                    true);
}

static void lay_rooms(inventor *self, sketch *draft)
{
    fill_board(draft);
    hdx_cell last = draft->exit;
    for (int32_t rooms = pick_between(self, 1, 4); rooms > 0; rooms--) {
        const hdx_cell next = pick_cell(self, draft->board);
        dig_room(self, draft, next, one_in(self, 6) ? 12 : 5);
        dig_tunnel(self, draft, last, next);
        last = one_in(self, 3) ? draft->exit : next;
    }
}

static void lay_walls(inventor *self, sketch *draft)
{
    const hdx_board *board = draft->board;
    for (int32_t walls = pick_between(self, 1, board->rows + board->cols); walls > 0; walls--) {
        const hdx_cell corner = pick_cell(self, board);
        const int32_t length = pick_between(self, 1, HDX_MAX(board->rows, board->cols));
        const bool upright = one_in(self, 2);
        sketch_fill(draft, corner, upright ? length : 1, upright ? 1 : length, true);
    }
    scatter_stones(self, draft, 100, false);
}

/* Going always to the lowest of these winds a corridor through the whole board. The diagonal one
 * packs it tightest, and gives the longest answers. */
typedef enum {
    WIND_ANYHOW,
    WIND_BY_ROWS,
    WIND_BY_COLS,
    WIND_DIAGONALLY,
    WIND_IN_RINGS,
    WINDINGS,
} winding;

static int32_t height(const sketch *draft, hdx_cell cell, winding way)
{
    const hdx_board *board = draft->board;
    switch (way) {
    case WIND_BY_ROWS:
        return abs(cell.row - draft->exit.row);
    case WIND_BY_COLS:
        return abs(cell.col - draft->exit.col);
    case WIND_DIAGONALLY:
        return (int32_t)hdx_cell_distance(cell, draft->exit);
    case WIND_IN_RINGS:
        return HDX_MIN(HDX_MIN(cell.row, board->rows - 1 - cell.row),
                       HDX_MIN(cell.col, board->cols - 1 - cell.col));
    default:
        return 0;
    }
}

static bool extends_corridor(const hdx_board *board, hdx_cell cell)
{
    if (!hdx_board_contains(board, cell) || !hdx_board_has_stone(board, cell))
        return false;
    uint32_t open = 0;
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++)
        open += hdx_board_is_open(board, hdx_cell_step(cell, direction));
    return open == 1;
}

static bool extend_corridor(inventor *self, sketch *draft, hdx_cell *end, winding way)
{
    const hdx_cell from = *end;
    int32_t lowest = INT32_MAX;
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
        const hdx_cell cell = hdx_cell_step(from, direction);
        if (!extends_corridor(draft->board, cell))
            continue;
        const int32_t score = 16 * height(draft, cell, way) + pick_between(self, 0, 15);
        if (score < lowest) {
            lowest = score;
            *end = cell;
        }
    }
    hdx_board_set_stone(draft->board, *end, false);
    return lowest != INT32_MAX;
}

/* A tree of corridors from the exit, mostly with a room to turn in at its far end. */
static bool lay_corridors(inventor *self, sketch *draft, hdx_error *error)
{
    hdx_cell *path = calloc((size_t)draft->board->rows * (size_t)draft->board->cols, sizeof *path);
    if (!path)
        return HDX_FAIL_MEMORY(error);
    const winding way = (winding)random_below(self->random, WINDINGS);
    fill_board(draft);
    sketch_set_stone(draft, draft->exit, false);
    hdx_cell farthest = path[0] = draft->exit;
    for (size_t depth = 1, deepest = 1; depth > 0;) {
        hdx_cell end = path[depth - 1];
        if (extend_corridor(self, draft, &end, way))
            path[depth++] = end;
        else
            depth--;
        if (depth > deepest) {
            deepest = depth;
            farthest = end;
        }
    }
    free(path);
    if (!one_in(self, 4))
        dig_room(self, draft, farthest, one_in(self, 6) ? 12 : 4);
    if (one_in(self, 2))
        scatter_stones(self, draft, random_below(self->random, 150), false);
    return true;
}

bool lay_stones(inventor *self, sketch *draft, hdx_error *error)
{
    const int32_t kind = pick_between(self, 0, 19);
    if (kind < 6)
        return lay_corridors(self, draft, error);
    if (kind < 9)
        lay_rooms(self, draft);
    else if (kind < 11)
        lay_walls(self, draft);
    else if (kind < 18)
        scatter_stones(self, draft, random_between(self->random, 100, 550), true);
    else if (kind < 19)
        scatter_stones(self, draft, random_below(self->random, 100), true);
    sketch_set_stone(draft, draft->exit, false);
    return true;
}
