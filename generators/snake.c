#include "generators/snake.h"

#include <string.h>

enum {
    ALL_DIRECTIONS = (1 << HDX_DIRECTIONS) - 1,
    /* More than there are walks of 10 cells, so that a short snake is found if there is one. */
    EXHAUSTIVE_STEPS = 100000,
    ROTATIONS_PER_SEGMENT = 64,
    WRIGGLES_PER_SEGMENT = 16,
};

static const char no_room[] = "no room was found for the snake";

typedef enum {
    VISIT_ONCE, /* linear in the area, and enough wherever there is space to spare */
    VISIT_EVERY_WAY,
} walk_kind;

/* A random direction among `choices` that leads to a cell not taken, or HDX_DIRECTIONS. */
static uint32_t pick_direction(puzzle_draft *draft, hdx_cell from, uint32_t choices)
{
    uint32_t open[HDX_DIRECTIONS];
    uint32_t count = 0;
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++)
        if (choices >> direction & 1 &&
            hdx_board_is_open(draft->taken, hdx_cell_step(from, direction)))
            open[count++] = direction;
    return count ? open[random_below(draft->random, count)] : HDX_DIRECTIONS;
}

/* Takes the stones, an exit that must stay free, and the first `count` segments. */
static void take_obstacles(puzzle_draft *draft, uint32_t count)
{
    draft_take_stones(draft);
    if (draft->free_exit && !draft->random_exit)
        hdx_board_set_stone(draft->taken, draft->exit, true);
    for (uint32_t i = 0; i < count; i++)
        hdx_board_set_stone(draft->taken, draft->snake[i], true);
}

/* Searches depth first from the head. The snake holds `longest` cells, and is replaced by any
 * longer path; its new size is returned. `*steps` is the allowance, and goes down. */
static uint32_t walk(puzzle_draft *draft, walk_kind kind, uint32_t longest, uint64_t *steps)
{
    hdx_cell path[HDX_MAX_LENGTH];
    uint8_t untried[HDX_MAX_LENGTH];
    path[0] = draft->snake[0];
    untried[0] = ALL_DIRECTIONS;
    take_obstacles(draft, 1);
    uint32_t count = 1;
    for (uint32_t saved = 1; count > 0 && longest<draft->length && * steps> 0; --*steps) {
        const uint32_t direction = pick_direction(draft, path[count - 1], untried[count - 1]);
        draft->work++;
        if (direction == HDX_DIRECTIONS) {
            hdx_board_set_stone(draft->taken, path[--count], kind == VISIT_ONCE);
            saved = saved < count ? saved : count;
            continue;
        }
        untried[count - 1] &= (uint8_t) ~(1U << direction);
        path[count] = hdx_cell_step(path[count - 1], direction);
        untried[count] = ALL_DIRECTIONS;
        hdx_board_set_stone(draft->taken, path[count++], true);
        if (count > longest) {
            memcpy(draft->snake + saved, path + saved, (count - saved) * sizeof *path);
            longest = saved = count;
        }
    }
    return longest;
}

static bool walk_once(puzzle_draft *draft, uint32_t *longest)
{
    uint64_t steps = UINT64_MAX;
    *longest = walk(draft, VISIT_ONCE, 1, &steps);
    return *longest == draft->length;
}

static void reverse(hdx_cell *cells, uint32_t count)
{
    for (uint32_t i = 0; i < count / 2; i++) {
        const hdx_cell cell = cells[i];
        cells[i] = cells[count - 1 - i];
        cells[count - 1 - i] = cell;
    }
}

/* Posa's rotation: joins the end of the path to a segment beside it, and cuts the loop that this
 * closes. The same cells are covered, with a new end. False if no segment is on `beside`. */
static bool rotate(puzzle_draft *draft, uint32_t count, hdx_cell beside)
{
    const uint32_t index = draft_segment_at(draft, beside, count);
    draft->work += count / 16 + 1;
    if (index < count)
        reverse(draft->snake + index + 1, count - index - 1);
    return index < count;
}

static hdx_cell pick_neighbour(puzzle_draft *draft, hdx_cell cell)
{
    return hdx_cell_step(cell, random_below(draft->random, HDX_DIRECTIONS));
}

/* Lengthens a path of `count` cells, and rotates it whenever its end is stuck. */
static bool stretch(puzzle_draft *draft, uint32_t count, bool fixed_head)
{
    take_obstacles(draft, count);
    for (uint32_t left = ROTATIONS_PER_SEGMENT * draft->length; left && count < draft->length;
         left--) {
        const hdx_cell end = draft->snake[count - 1];
        const uint32_t direction = pick_direction(draft, end, ALL_DIRECTIONS);
        if (direction != HDX_DIRECTIONS) {
            draft->snake[count] = hdx_cell_step(end, direction);
            hdx_board_set_stone(draft->taken, draft->snake[count++], true);
        } else if (!rotate(draft, count, pick_neighbour(draft, end)) && !fixed_head) {
            reverse(draft->snake, count);
        }
    }
    return count == draft->length;
}

void snake_place(puzzle_draft *draft)
{
    uint32_t longest;
    take_obstacles(draft, 0);
    if (!draft_pick_open(draft, draft->taken, &draft->snake[0]) ||
        !(walk_once(draft, &longest) || stretch(draft, longest, false)))
        draft->misfit = no_room;
}

void snake_place_at(puzzle_draft *draft, hdx_cell head)
{
    uint32_t longest;
    draft->snake[0] = head;
    if (walk_once(draft, &longest))
        return;
    uint64_t steps = EXHAUSTIVE_STEPS;
    longest = walk(draft, VISIT_EVERY_WAY, longest, &steps);
    /* Steps left over mean that every path was tried. */
    if (longest < draft->length && (steps > 0 || !stretch(draft, longest, true)))
        draft->misfit = no_room;
}

void snake_reverse(puzzle_draft *draft)
{
    reverse(draft->snake, draft->length);
}

void snake_wriggle(puzzle_draft *draft)
{
    const uint32_t last = draft->length - 1;
    const hdx_cell next = pick_neighbour(draft, draft->snake[last]);
    if (!hdx_board_is_open(draft->board, next) || rotate(draft, draft->length, next))
        return;
    memmove(draft->snake, draft->snake + 1, last * sizeof next);
    draft->snake[last] = next;
}

void snake_place_in_open(puzzle_draft *draft)
{
    const int32_t cols = draft->board->cols;
    if (draft->length > (uint32_t)(draft->board->rows * cols)) {
        draft->misfit = "the snake is longer than the board has cells";
        return;
    }
    uint32_t longest;
    take_obstacles(draft, 0);
    if (draft_pick_open(draft, draft->taken, &draft->snake[0]) && walk_once(draft, &longest))
        return;
    /* Too tight for a random walk: lay it to and fro, and shake it. */
    for (int32_t i = 0; i < (int32_t)draft->length; i++)
        draft->snake[i] = (hdx_cell){i / cols, i / cols % 2 ? cols - 1 - i % cols : i % cols};
    for (uint32_t i = 0; i < WRIGGLES_PER_SEGMENT * draft->length; i++) {
        if (random_below(draft->random, 8) == 0)
            snake_reverse(draft);
        snake_wriggle(draft);
    }
}
