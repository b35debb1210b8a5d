/* Small random changes, which often keep what was rare about a puzzle. */
#include "bench/check/inventor.h"

#include <string.h>

#include "support/array.h"

static hdx_cell pick_near(inventor *self, hdx_cell centre, int32_t reach)
{
    return pick_in_box(self, (hdx_cell){centre.row - reach, centre.col - reach},
                       (hdx_cell){centre.row + reach, centre.col + reach});
}

static void toggle_stone(inventor *self, sketch *draft)
{
    const hdx_cell segment = draft->snake[random_below(self->random, draft->length)];
    const hdx_cell cell =
        one_in(self, 2) ? pick_near(self, segment, 2) : pick_cell(self, draft->board);
    sketch_set_stone(draft, cell, hdx_board_is_open(draft->board, cell));
}

static void fill_block(inventor *self, sketch *draft)
{
    const hdx_cell corner = pick_cell(self, draft->board);
    const hdx_cell size = pick_in_box(self, (hdx_cell){1, 1}, (hdx_cell){3, 3});
    sketch_fill(draft, corner, size.row, size.col, one_in(self, 2));
}

/* Backwards, it leads to puzzles that have the old one on their way. */
static void slither(inventor *self, sketch *draft)
{
    const bool forwards = one_in(self, 3);
    if (forwards)
        sketch_reverse(draft);
    for (int32_t moves = pick_between(self, 1, 4); moves > 0 && grow_tail(self, draft); moves--) {
        sketch_reverse(draft);
        draft->length--;
        sketch_reverse(draft);
    }
    if (forwards)
        sketch_reverse(draft);
}

static bool turn_board(inventor *self, sketch *draft, hdx_error *error)
{
    reshaping change = {.transpose = true};
    if (!range_fixes_exit(&self->range)) {
        change.transpose = one_in(self, 2);
        change.flip_rows = one_in(self, 2);
        change.flip_cols = one_in(self, 2);
    }
    return sketch_reshape(draft, change, error);
}

/* Fills the gaps that a new line has cut in the snake. Its loops grow with those of the board, so
 * a trap for a short snake becomes the same trap for a longer one. */
static void stretch_snake(sketch *draft)
{
    for (uint32_t i = 1; i < draft->length && draft->length < HDX_MAX_LENGTH; i++) {
        hdx_cell *segment = &draft->snake[i];
        if (hdx_cell_distance(segment[-1], *segment) != 2)
            continue;
        memmove(segment + 1, segment, (draft->length++ - i) * sizeof *segment);
        *segment = (hdx_cell){(segment[-1].row + segment[1].row) / 2,
                              (segment[-1].col + segment[1].col) / 2};
    }
}

static bool add_or_drop_line(inventor *self, sketch *draft, hdx_error *error)
{
    reshaping change = {.at = one_in(self, 2)
                                  ? pick_cell(self, draft->board)
                                  : draft->snake[random_below(self->random, draft->length)]};
    int32_t *added = one_in(self, 2) ? &change.added.row : &change.added.col;
    *added = one_in(self, 2) ? 1 : -1;
    const bool ok = sketch_reshape(draft, change, error);
    stretch_snake(draft);
    if (range_fixes_exit(&self->range))
        draft->exit = (hdx_cell){0, 0};
    return ok;
}

/* Moves the puzzle to the far corner of a larger board, where faults of indexing are. */
static bool enlarge(inventor *self, sketch *draft, hdx_error *error)
{
    const puzzle_sizes *sizes = &self->range.sizes;
    const hdx_cell room = {HDX_MAX(0, (int32_t)sizes->rows.high - draft->board->rows),
                           HDX_MAX(0, (int32_t)sizes->cols.high - draft->board->cols)};
    const hdx_cell added = one_in(self, 2) ? room : pick_in_box(self, (hdx_cell){0, 0}, room);
    if (!sketch_reshape(draft, (reshaping){.added = added}, error))
        return false;
    const bool stone = !one_in(self, 8);
    sketch_fill(draft, (hdx_cell){0, 0}, added.row, draft->board->cols, stone);
    sketch_fill(draft, (hdx_cell){0, 0}, draft->board->rows, added.col, stone);
    if (range_fixes_exit(&self->range)) {
        dig_tunnel(self, draft, draft->exit, (hdx_cell){0, 0});
        draft->exit = (hdx_cell){0, 0};
    }
    return true;
}

static bool change_once(inventor *self, sketch *draft, hdx_error *error)
{
    switch (pick_between(self, 0, 19)) {
    case 0:
        fill_block(self, draft);
        return true;
    case 1:
    case 2:
    case 3:
        slither(self, draft);
        return true;
    case 4:
    case 5:
        (void)grow_tail(self, draft);
        return true;
    case 6:
        draft->length--;
        return true;
    case 7:
        sketch_reverse(draft);
        return true;
    case 8:
        return lay_snake(self, draft, error);
    case 9:
    case 10:
        return turn_board(self, draft, error);
    case 11:
    case 12:
    case 15:
        return add_or_drop_line(self, draft, error);
    case 13:
        return enlarge(self, draft, error);
    case 14:
        if (!range_fixes_exit(&self->range))
            draft->exit = pick_cell(self, draft->board);
        return true;
    default:
        toggle_stone(self, draft);
        return true;
    }
}

bool invent_variant(inventor *self, const test_case *parent, test_case *made, hdx_error *error)
{
    sketch draft;
    if (!sketch_of(&draft, parent, error))
        return false;
    do {
        if (!change_once(self, &draft, error)) {
            sketch_discard(&draft);
            return false;
        }
    } while (draft.length > 0 && one_in(self, 2));
    return sketch_finish(&draft, &self->range, made, error);
}
