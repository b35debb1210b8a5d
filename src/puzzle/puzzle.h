/* The inside of a puzzle, and the geometry of cells. */
#ifndef HDX_PUZZLE_PUZZLE_H
#define HDX_PUZZLE_PUZZLE_H

#include <stdlib.h>

#include "puzzle/board.h"
#include "support/answer.h"

/* In the order of HDX_MOVE_LETTERS; `direction ^ 1` is the opposite one. */
enum {
    HDX_UP,
    HDX_DOWN,
    HDX_LEFT,
    HDX_RIGHT,
    HDX_DIRECTIONS,
};
#define HDX_MOVE_LETTERS "UDLR"

/* The stones as a POJ case lists them: in any order, and perhaps more than once. */
typedef struct {
    size_t count;
    hdx_cell stones[];
} hdx_listing;

struct hdx_puzzle {
    hdx_board *board;
    hdx_cell *snake;
    uint32_t length;
    hdx_cell exit;
    hdx_rule rule;
    int64_t expected; /* an answer, or HDX_ANSWER_UNKNOWN */
    /* Each is malloc'ed UTF-8 that the puzzle owns, or NULL. */
    char *id;
    char *family;
    char *origin;         /* how it was made: the text of a JSON object */
    hdx_listing *listing; /* owned; NULL means each stone once, row by row */
};

/* A puzzle that shares `board` and copies `snake`. */
hdx_puzzle *hdx_puzzle_on_board(hdx_board *board, const hdx_cell *snake, uint32_t length,
                                hdx_cell exit, hdx_rule rule, hdx_error *error);
/* Releases what a puzzle owns, but not the struct or its snake. */
void hdx_puzzle_clear(hdx_puzzle *puzzle);
/* Sets a puzzle's id, family or origin to a copy of `text`, which may be NULL. */
bool hdx_puzzle_set_text(char **member, const char *text, hdx_error *error);
/* A malloc'ed listing with room for `more` stones after a copy of `listing`, or where that is NULL
 * after the board's stones, row by row. */
hdx_listing *hdx_listing_new(const hdx_listing *listing, const hdx_board *board, size_t more,
                             hdx_error *error);
/* Whether two puzzles have the same board, snake, exit and rule. */
bool hdx_puzzle_equal(const hdx_puzzle *a, const hdx_puzzle *b);

bool hdx_check_length(int64_t length, hdx_error *error);
/* Checks one segment against the board and the segments before it. */
bool hdx_check_segment(const hdx_board *board, const hdx_cell *snake, uint32_t index,
                       hdx_error *error);

const char *hdx_rule_name(hdx_rule rule);
bool hdx_rule_parse(const char *name, hdx_rule *rule, hdx_error *error);

static inline bool hdx_cell_equal(hdx_cell a, hdx_cell b)
{
    return a.row == b.row && a.col == b.col;
}

static inline uint32_t hdx_cell_distance(hdx_cell a, hdx_cell b)
{
    return (uint32_t)(abs(a.row - b.row) + abs(a.col - b.col));
}

static inline hdx_cell hdx_cell_step(hdx_cell cell, uint32_t direction)
{
    return (hdx_cell){cell.row + (direction == HDX_DOWN) - (direction == HDX_UP),
                      cell.col + (direction == HDX_RIGHT) - (direction == HDX_LEFT)};
}

/* The index of `cell` among `count` cells, or `count`. */
static inline uint32_t hdx_cell_index(const hdx_cell *cells, uint32_t count, hdx_cell cell)
{
    uint32_t index = 0;
    while (index < count && !hdx_cell_equal(cells[index], cell))
        index++;
    return index;
}

/* The rule, for all but the searches' inner loops: whether the head may enter a cell beside it.
 * `body` has the puzzle's window of cells, the head first. */
static inline bool hdx_may_enter(const hdx_puzzle *puzzle, const hdx_cell *body, hdx_cell cell)
{
    const uint32_t window = hdx_puzzle_window(puzzle);
    return hdx_board_is_open(puzzle->board, cell) && hdx_cell_index(body, window, cell) == window;
}

#endif
