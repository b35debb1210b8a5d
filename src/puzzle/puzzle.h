/* The inside of a puzzle, and the geometry of cells. */
#ifndef HDX_PUZZLE_PUZZLE_H
#define HDX_PUZZLE_PUZZLE_H

#include <stdlib.h>

#include "puzzle/board.h"

/* Answers as files and users write them: a number of moves, or one of these. */
enum {
    HDX_ANSWER_UNSOLVABLE = -1,
    HDX_ANSWER_UNKNOWN = -2,
};

/* In the order of HDX_MOVE_LETTERS; `direction ^ 1` is the opposite one. */
enum {
    HDX_UP,
    HDX_DOWN,
    HDX_LEFT,
    HDX_RIGHT,
    HDX_DIRECTIONS,
};
#define HDX_MOVE_LETTERS "UDLR"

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
    char *origin; /* how it was made: the text of a JSON object */
};

/* A puzzle that shares `board` and copies `snake`. */
hdx_puzzle *hdx_puzzle_on_board(hdx_board *board, const hdx_cell *snake, uint32_t length,
                                hdx_cell exit, hdx_rule rule, hdx_error *error);
/* Releases what a puzzle owns, but not the struct or its snake. */
void hdx_puzzle_clear(hdx_puzzle *puzzle);
/* Sets a puzzle's id, family or origin to a copy of `text`, which may be NULL. */
bool hdx_puzzle_set_text(char **member, const char *text, hdx_error *error);
/* Whether two puzzles have the same board, snake, exit and rule. */
bool hdx_puzzle_equal(const hdx_puzzle *a, const hdx_puzzle *b);

bool hdx_check_length(int64_t length, hdx_error *error);
/* Checks one segment against the board and the segments before it. */
bool hdx_check_segment(const hdx_board *board, const hdx_cell *snake, uint32_t index,
                       hdx_error *error);

const char *hdx_rule_name(hdx_rule rule);
bool hdx_rule_parse(const char *name, hdx_rule *rule, hdx_error *error);

static inline int64_t hdx_result_answer(const hdx_result *result)
{
    if (result->outcome == HDX_SOLVED)
        return result->upper;
    return result->outcome == HDX_UNSOLVABLE ? HDX_ANSWER_UNSOLVABLE : HDX_ANSWER_UNKNOWN;
}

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

#endif
