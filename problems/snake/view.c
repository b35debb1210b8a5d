/* A puzzle on the page. explore/board.js draws from its members. */
#include "bench/draw/svg.h"
#include "bench/support/escape.h"
#include "problems/snake/parts.h"

enum {
    MOST_DRAWN_CELLS = 1024 * 1024,
    MOST_DRAWN_MOVES = 50000,
};

static void write_caption(FILE *out, const instance_data *instance)
{
    const hdx_puzzle *puzzle = instance;
    (void)fputs(describe_puzzle(puzzle).text, out);
    if (puzzle->expected != HDX_ANSWER_UNKNOWN)
        (void)fprintf(out, "; moves expected: %s",
                      puzzle->expected < 0 ? "none" : exact_number((double)puzzle->expected).text);
}

static void write_picture(FILE *out, const instance_data *puzzle)
{
    write_svg_thumbnail(out, puzzle);
}

/* Base64 of a bit for each cell, row by row, from the lowest bit of each byte. */
static void write_stones(FILE *out, const hdx_board *board)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const int32_t cells = board->rows * board->cols;
    for (int32_t first = 0; first < cells; first += 24) {
        uint32_t group = 0;
        for (int32_t bit = 0, cell = first; bit < 24 && cell < cells; bit++, cell++)
            if (hdx_board_has_stone(board, (hdx_cell){cell / board->cols, cell % board->cols}))
                group |= UINT32_C(1) << (16 - bit / 8 * 8 + bit % 8);
        for (int shift = 18; shift >= 0; shift -= 6)
            (void)putc(digits[group >> shift & 63], out);
    }
}

/* The body is the steps from the head to the tail. */
static void write_members(FILE *out, const instance_data *instance, const evidence *known)
{
    const hdx_puzzle *puzzle = instance;
    if ((int64_t)puzzle->board->rows * puzzle->board->cols > MOST_DRAWN_CELLS)
        return;
    const hdx_cell *snake = puzzle->snake;
    (void)fprintf(out, "\"rows\":%d,\"cols\":%d,\"exit\":[%d,%d],\"head\":[%d,%d],\"body\":\"",
                  puzzle->board->rows, puzzle->board->cols, puzzle->exit.row, puzzle->exit.col,
                  snake->row, snake->col);
    for (uint32_t i = 1; i < puzzle->length; i++)
        for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++)
            if (hdx_cell_equal(hdx_cell_step(snake[i - 1], direction), snake[i]))
                (void)putc(HDX_MOVE_LETTERS[direction], out);
    (void)fputs("\",\"stones\":\"", out);
    write_stones(out, puzzle->board);
    (void)fputs("\",", out);
    if (known->solution && known->upper <= MOST_DRAWN_MOVES) {
        (void)fputs("\"moves\":", out);
        escape_script(out, known->solution);
        (void)putc(',', out);
    }
}

const instance_view snake_view = {
    "The snake is blue with a dark head, the exit is the green ring, and stones are grey.",
    write_caption,
    write_picture,
    write_members,
};
