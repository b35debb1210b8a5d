#include "generators/mutate.h"

#include <string.h>

#include "generators/snake.h"
#include "support/array.h"

enum {
    MAX_CHANGES = 3,
    NEARBY = 3, /* cells either way */
    MAX_WALL = 8,
    MAX_PATCH = 3,
};

static int32_t draw_offset(puzzle_draft *draft, uint32_t reach)
{
    return (int32_t)random_below(draft->random, 2 * reach + 1) - (int32_t)reach;
}

static int32_t clamp(int32_t value, int32_t low, int32_t high)
{
    return HDX_MAX(low, HDX_MIN(value, high));
}

/* Stones matter most near the snake and the exit, so those get most of the picks. */
static hdx_cell pick_cell(puzzle_draft *draft)
{
    const hdx_board *board = draft->board;
    const uint32_t choice = random_below(draft->random, 4);
    hdx_cell cell;
    if (choice < 2) {
        cell.row = (int32_t)random_below(draft->random, (uint32_t)board->rows);
        cell.col = (int32_t)random_below(draft->random, (uint32_t)board->cols);
        return cell;
    }
    cell = choice == 2 ? draft->exit : draft->snake[random_below(draft->random, draft->length)];
    cell.row = clamp(cell.row + draw_offset(draft, NEARBY), 0, board->rows - 1);
    cell.col = clamp(cell.col + draw_offset(draft, NEARBY), 0, board->cols - 1);
    return cell;
}

static void flip_stone(puzzle_draft *draft, const gen_request *request)
{
    (void)request;
    const hdx_cell cell = pick_cell(draft);
    hdx_board_set_stone(draft->board, cell, !hdx_board_has_stone(draft->board, cell));
}

static void build_wall(puzzle_draft *draft, const gen_request *request)
{
    (void)request;
    const hdx_cell corner = pick_cell(draft);
    const int32_t size = (int32_t)random_between(draft->random, 2, MAX_WALL);
    const bool upright = random_below(draft->random, 2);
    draft_fill(draft, corner, upright ? size : 1, upright ? 1 : size, true);
}

static void clear_patch(puzzle_draft *draft, const gen_request *request)
{
    (void)request;
    const hdx_cell corner = pick_cell(draft);
    const int32_t rows = (int32_t)random_between(draft->random, 1, MAX_PATCH);
    const int32_t cols = (int32_t)random_between(draft->random, 1, MAX_PATCH);
    draft_fill(draft, corner, rows, cols, false);
}

/* Either end may be the one that moves, and the snake may end up facing the other way. */
static void move_snake(puzzle_draft *draft, const gen_request *request)
{
    (void)request;
    const bool head_moves = random_below(draft->random, 2);
    if (head_moves)
        snake_reverse(draft);
    for (uint32_t left = random_between(draft->random, 1, draft->length); left > 0; left--)
        snake_wriggle(draft);
    if (head_moves != random_chance(draft->random, 100))
        snake_reverse(draft);
}

static void lay_snake_anew(puzzle_draft *draft, const gen_request *request)
{
    draft->length = range_draw(request->length, draft->random);
    snake_place(draft);
}

static void change_length(puzzle_draft *draft, const gen_request *request)
{
    const hdx_cell next =
        hdx_cell_step(draft->snake[draft->length - 1], random_below(draft->random, HDX_DIRECTIONS));
    const bool free = hdx_board_is_open(draft->board, next) && !draft_covers(draft, next);
    if (free && draft->length < request->length.high)
        draft->snake[draft->length++] = next;
    else if (!free && draft->length > request->length.low)
        draft->length--;
}

static void move_exit(puzzle_draft *draft, const gen_request *request)
{
    (void)request;
    const hdx_cell cell = pick_cell(draft);
    if (draft->random_exit && !hdx_board_has_stone(draft->board, cell))
        draft->exit = cell;
}

/* Listed by how often each is chosen; those that change stones come last. */
static void (*const changes[])(puzzle_draft *, const gen_request *) = {
    move_snake, move_snake, lay_snake_anew, change_length, move_exit,   flip_stone,
    flip_stone, flip_stone, flip_stone,     build_wall,    clear_patch, clear_patch,
};
enum {
    CHANGES_ON_MAP = 5,
};

/* Now and then one more or one fewer, where the range allows. */
static uint32_t vary_side(puzzle_draft *draft, int32_t side, gen_range allowed)
{
    if (!random_chance(draft->random, 100))
        return (uint32_t)side;
    return (uint32_t)clamp(side + draw_offset(draft, 1), (int32_t)allowed.low,
                           (int32_t)allowed.high);
}

static bool copy_board(puzzle_draft *draft, const hdx_board *board, const gen_request *request,
                       hdx_error *error)
{
    const uint32_t rows = vary_side(draft, board->rows, request->rows);
    const uint32_t cols = vary_side(draft, board->cols, request->cols);
    if (!draft_start(draft, rows, cols, error))
        return false;
    for (int32_t row = 0; row < draft->board->rows; row++)
        for (int32_t col = 0; col < draft->board->cols; col++)
            if (!hdx_board_is_open(board, (hdx_cell){row, col}))
                hdx_board_set_stone(draft->board, (hdx_cell){row, col}, true);
    return true;
}

/* Takes stones off the snake and the exit. False if either is off the board. */
static bool uncover(puzzle_draft *draft)
{
    for (uint32_t i = 0; i <= draft->length; i++) {
        const hdx_cell cell = i < draft->length ? draft->snake[i] : draft->exit;
        if (!hdx_board_contains(draft->board, cell))
            return false;
        if (hdx_board_has_stone(draft->board, cell))
            hdx_board_set_stone(draft->board, cell, false);
    }
    return true;
}

bool mutate(puzzle_draft *draft, const hdx_puzzle *parent, const gen_request *request,
            hdx_error *error)
{
    if (!(request->map ? draft_start_on(draft, parent->board, error)
                       : copy_board(draft, parent->board, request, error)))
        return false;
    memcpy(draft->snake, parent->snake, parent->length * sizeof *parent->snake);
    draft->length = parent->length;
    draft->exit = parent->exit;
    if (!uncover(draft))
        draft->misfit = "the board is too small for the snake";
    const uint32_t choices = request->map ? CHANGES_ON_MAP : HDX_COUNT_OF(changes);
    for (uint32_t left = random_between(draft->random, 1, MAX_CHANGES); left > 0 && !draft->misfit;
         left--) {
        changes[random_below(draft->random, choices)](draft, request);
        if (!draft->misfit)
            uncover(draft);
    }
    return true;
}
