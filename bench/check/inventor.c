#include "bench/check/inventor.h"

#include "support/array.h"

enum {
    SMALL_SIDE = 6,
    SHORT_SNAKE = 12, /* past this, searches get dear */
};

bool inventor_start(inventor *self, const puzzle_range *range, uint64_t seed, hdx_error *error)
{
    *self = (inventor){.range = *range, .random = random_new(error)};
    if (self->random)
        random_start(self->random, seed, range->rule);
    return self->random != NULL;
}

void inventor_free(inventor *self)
{
    random_free(self->random);
    flood_free(&self->field);
}

static int32_t pick_up_to(inventor *self, gen_range range, int32_t most)
{
    const int32_t low = (int32_t)range.low;
    return pick_between(self, low, HDX_MAX(low, HDX_MIN((int32_t)range.high, most)));
}

static hdx_cell pick_size(inventor *self)
{
    const gen_range rows = self->range.sizes.rows;
    const gen_range cols = self->range.sizes.cols;
    const hdx_cell largest = {(int32_t)rows.high, (int32_t)cols.high};
    const int32_t kind = pick_between(self, 0, 9);
    const int32_t most = kind < 4 ? SMALL_SIDE : kind < 7 ? HDX_MAX_SIDE : 3;
    const int32_t row = pick_up_to(self, rows, most);
    const int32_t col = pick_up_to(self, cols, most);
    switch (kind) {
    case 6:
    case 7:
        return largest;
    case 8:
        return (hdx_cell){largest.row,
                          one_in(self, 3) ? pick_up_to(self, cols, HDX_MAX_SIDE) : col};
    case 9:
        return (hdx_cell){one_in(self, 3) ? pick_up_to(self, rows, HDX_MAX_SIDE) : row,
                          largest.col};
    default:
        return (hdx_cell){row, col};
    }
}

static hdx_cell pick_corner(inventor *self, const hdx_board *board)
{
    const hdx_cell far = pick_in_box(self, (hdx_cell){0, 0}, (hdx_cell){1, 1});
    return (hdx_cell){far.row * (board->rows - 1), far.col * (board->cols - 1)};
}

static uint32_t pick_length(inventor *self)
{
    const gen_range range = self->range.sizes.length;
    const int32_t most = one_in(self, 16) ? HDX_MAX_LENGTH : SHORT_SNAKE;
    if (one_in(self, 3))
        return (uint32_t)HDX_MAX(range.low, HDX_MIN(range.high, (uint64_t)most));
    return (uint32_t)pick_up_to(self, range, most);
}

typedef enum {
    GROW_ANYHOW,
    GROW_STRAIGHT,
    GROW_COILED,
    GROW_TO_EXIT, /* so the snake faces away, and must find room to turn */
    GROW_HABITS,
} growth_habit;

static int32_t appeal(const inventor *self, const sketch *draft, hdx_cell cell, growth_habit habit)
{
    const int32_t gap = (int32_t)hdx_cell_distance(cell, draft->snake[0]);
    switch (habit) {
    case GROW_STRAIGHT:
        return abs(cell.row - draft->snake[0].row) == gap || cell.row == draft->snake[0].row;
    case GROW_COILED:
        return -HDX_MIN(gap, 8);
    case GROW_TO_EXIT:
        return flood_distance(&self->field, cell) <
               flood_distance(&self->field, draft->snake[draft->length - 1]);
    default:
        return 0;
    }
}

static bool grow(inventor *self, sketch *draft, growth_habit habit)
{
    int32_t best = INT32_MIN;
    hdx_cell chosen = {0, 0};
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
        const hdx_cell cell = hdx_cell_step(draft->snake[draft->length - 1], direction);
        if (!hdx_board_contains(draft->board, cell) || sketch_has_segment(draft, cell))
            continue;
        const int32_t score = 64 * appeal(self, draft, cell, habit) + pick_between(self, 0, 63) -
                              1024 * hdx_board_has_stone(draft->board, cell);
        if (score > best) {
            best = score;
            chosen = cell;
        }
    }
    if (best == INT32_MIN || draft->length == HDX_MAX_LENGTH)
        return false;
    hdx_board_set_stone(draft->board, chosen, false);
    draft->snake[draft->length++] = chosen;
    return true;
}

bool grow_tail(inventor *self, sketch *draft)
{
    return grow(self, draft, one_in(self, 2) ? GROW_COILED : GROW_ANYHOW);
}

static hdx_cell pick_head(inventor *self, const sketch *draft, uint32_t length)
{
    const flood *field = &self->field;
    switch (pick_between(self, 0, 7)) {
    case 0:
        return pick_corner(self, draft->board);
    case 1:
    case 2:
        return field->reached[field->reached_count - 1];
    case 3:
    case 4:
        return field
            ->reached[random_below(self->random, HDX_MIN(field->reached_count, 2 * length))];
    case 5:
        return pick_cell(self, draft->board);
    default:
        return field->reached[random_below(self->random, field->reached_count)];
    }
}

bool lay_snake(inventor *self, sketch *draft, hdx_error *error)
{
    if (!flood_from(&self->field, draft->board, draft->exit, NULL, 0, error))
        return false;
    const uint32_t length = pick_length(self);
    const growth_habit habit = (growth_habit)random_below(self->random, GROW_HABITS);
    draft->snake[0] = pick_head(self, draft, length);
    draft->length = 1;
    hdx_board_set_stone(draft->board, draft->snake[0], false);
    while (draft->length < length && grow(self, draft, habit))
        continue;
    if (one_in(self, 4))
        sketch_reverse(draft);
    return true;
}

/* With no way out, a solver that does not see it goes through every state there is. */
static void seal_exit(inventor *self, sketch *draft)
{
    if (one_in(self, 3)) {
        sketch_set_stone(draft, draft->exit, true);
        return;
    }
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++)
        sketch_set_stone(draft, hdx_cell_step(draft->exit, direction), true);
}

bool invent_case(inventor *self, test_case *made, hdx_error *error)
{
    const hdx_cell size = pick_size(self);
    sketch draft;
    if (!sketch_blank(&draft, size.row, size.col, self->range.rule, error))
        return false;
    if (!range_fixes_exit(&self->range))
        draft.exit =
            one_in(self, 2) ? pick_corner(self, draft.board) : pick_cell(self, draft.board);
    if (!lay_stones(self, &draft, error) || !lay_snake(self, &draft, error)) {
        sketch_discard(&draft);
        return false;
    }
    if (one_in(self, 24))
        seal_exit(self, &draft);
    return sketch_finish(&draft, &self->range, made, error);
}

static int32_t pick_upper_half(inventor *self, gen_range range)
{
    return pick_between(self, (int32_t)HDX_MAX(range.low, (range.high + 1) / 2),
                        (int32_t)range.high);
}

bool invent_ordinary(inventor *self, test_case *made, hdx_error *error)
{
    const int32_t rows = pick_upper_half(self, self->range.sizes.rows);
    const int32_t cols = pick_upper_half(self, self->range.sizes.cols);
    sketch draft;
    if (!sketch_blank(&draft, rows, cols, self->range.rule, error))
        return false;
    if (!range_fixes_exit(&self->range))
        draft.exit = pick_cell(self, draft.board);
    scatter_stones(self, &draft, random_between(self->random, 100, 450), true);
    sketch_set_stone(&draft, draft.exit, false);
    draft.snake[draft.length++] =
        one_in(self, 4) ? (hdx_cell){rows - 1, cols - 1} : pick_cell(self, draft.board);
    sketch_set_stone(&draft, draft.snake[0], false);
    const uint32_t length = (uint32_t)pick_up_to(self, self->range.sizes.length, SHORT_SNAKE);
    while (draft.length < length && grow(self, &draft, GROW_ANYHOW))
        continue;
    return sketch_finish(&draft, &self->range, made, error);
}

bool invent_listing(inventor *self, test_case *item, hdx_error *error)
{
    const hdx_board *board = item->puzzle->board;
    const uint32_t stones = hdx_board_count_stones(board);
    if (!range_fixes_exit(&self->range) || stones == 0 || one_in(self, 2))
        return true;
    /* A program may fairly count on there being no more stones than free cells. */
    const uint32_t room = (uint32_t)(board->rows * board->cols) - item->puzzle->length - stones;
    const uint32_t repeats = one_in(self, 2) ? 0 : random_below(self->random, room + 1);
    if (!case_list_stones(item, repeats, error))
        return false;
    for (uint32_t i = 0; i < repeats; i++)
        item->listing[item->listed++] = item->listing[random_below(self->random, stones)];
    for (uint32_t left = (uint32_t)item->listed; left > 1; left--) {
        const uint32_t other = random_below(self->random, left);
        const hdx_cell stone = item->listing[other];
        item->listing[other] = item->listing[left - 1];
        item->listing[left - 1] = stone;
    }
    return true;
}
