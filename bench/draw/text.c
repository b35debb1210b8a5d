#include "bench/draw/text.h"

#include "support/array.h"

enum {
    LARGEST_DRAWN_SIDE = 48,
};

scene scene_of(const hdx_puzzle *puzzle)
{
    return (scene){puzzle, puzzle->snake, puzzle->length};
}

static int32_t first_shown(int32_t centre, int32_t shown, int32_t all)
{
    return HDX_MAX(0, HDX_MIN(centre - shown / 2, all - shown));
}

viewport viewport_around(const hdx_board *board, hdx_cell centre, int32_t rows, int32_t cols)
{
    rows = HDX_MAX(1, HDX_MIN(rows, board->rows));
    cols = HDX_MAX(1, HDX_MIN(cols, board->cols));
    const hdx_cell corner = {first_shown(centre.row, rows, board->rows),
                             first_shown(centre.col, cols, board->cols)};
    return (viewport){corner, rows, cols};
}

static bool viewport_contains(viewport view, hdx_cell cell)
{
    return (uint32_t)(cell.row - view.corner.row) < (uint32_t)view.rows &&
           (uint32_t)(cell.col - view.corner.col) < (uint32_t)view.cols;
}

char segment_glyph(const hdx_cell *snake, uint32_t index)
{
    for (uint32_t direction = 0; index > 0 && direction < HDX_DIRECTIONS; direction++)
        if (hdx_cell_equal(hdx_cell_step(snake[index], direction), snake[index - 1]))
            return "^v<>"[direction];
    return 'H';
}

void scene_glyphs(const scene *shown, viewport view, int32_t row, char *glyphs)
{
    const hdx_puzzle *puzzle = shown->puzzle;
    for (int32_t i = 0; i < view.cols; i++) {
        const hdx_cell cell = {row, view.corner.col + i};
        glyphs[i] = hdx_cell_equal(cell, puzzle->exit) ? '@' : '.';
        if (hdx_board_has_stone(puzzle->board, cell))
            glyphs[i] = '#';
    }
    for (uint32_t i = shown->length; i-- > 0;)
        if (shown->snake[i].row == row && viewport_contains(view, shown->snake[i]))
            glyphs[shown->snake[i].col - view.corner.col] = segment_glyph(shown->snake, i);
}

/* NULL where the exit can be seen. */
static const char *exit_hiding_place(const scene *shown, viewport view)
{
    const hdx_cell exit = shown->puzzle->exit;
    if (hdx_board_has_stone(shown->puzzle->board, exit))
        return "under a stone";
    for (uint32_t i = 0; i < shown->length; i++)
        if (hdx_cell_equal(shown->snake[i], exit))
            return i == 0 ? "under the head" : "under the body";
    return viewport_contains(view, exit) ? NULL : "out of view";
}

void describe_hidden(FILE *out, const char *indent, const scene *shown, viewport view)
{
    const hdx_puzzle *puzzle = shown->puzzle;
    const bool cropped = view.rows < puzzle->board->rows || view.cols < puzzle->board->cols;
    const char *place = exit_hiding_place(shown, view);
    if (!cropped && !place)
        return;
    (void)fputs(indent, out);
    if (cropped)
        (void)fprintf(out, "rows %d-%d, columns %d-%d%s", view.corner.row + 1,
                      view.corner.row + view.rows, view.corner.col + 1, view.corner.col + view.cols,
                      place ? "; " : " shown");
    if (place)
        (void)fprintf(out, "the exit (%d,%d) is %s", puzzle->exit.row + 1, puzzle->exit.col + 1,
                      place);
    (void)putc('\n', out);
}

void draw_state(FILE *out, const char *indent, const hdx_puzzle *puzzle, const hdx_cell *snake,
                uint32_t length)
{
    const scene shown = {puzzle, snake, length};
    const viewport view =
        viewport_around(puzzle->board, snake[0], LARGEST_DRAWN_SIDE, LARGEST_DRAWN_SIDE);
    for (int32_t row = 0; row < view.rows; row++) {
        char glyphs[LARGEST_DRAWN_SIDE];
        scene_glyphs(&shown, view, view.corner.row + row, glyphs);
        for (int32_t col = 0; col < view.cols; col++)
            (void)fprintf(out, "%s%c", col ? " " : indent, glyphs[col]);
        (void)putc('\n', out);
    }
    describe_hidden(out, indent, &shown, view);
}

void draw_puzzle(FILE *out, const char *indent, const hdx_puzzle *puzzle)
{
    draw_state(out, indent, puzzle, puzzle->snake, puzzle->length);
}
