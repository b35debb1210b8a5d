/* Puzzles drawn in plain ASCII, two columns a cell: '#' is a stone, '@' the exit, 'H' the head, and
 * each other segment is an arrow (^ v < >) to the one before it. */
#ifndef BENCH_DRAW_TEXT_H
#define BENCH_DRAW_TEXT_H

#include "puzzle/puzzle.h"

/* A board with a snake on it: a puzzle's own, or any state of it. */
typedef struct {
    const hdx_puzzle *puzzle;
    const hdx_cell *snake; /* the head first; at least one cell */
    uint32_t length;
} scene;

/* The part of a board that is drawn. */
typedef struct {
    hdx_cell corner;
    int32_t rows;
    int32_t cols;
} viewport;

scene scene_of(const hdx_puzzle *puzzle);
/* At most `rows` by `cols` cells, with `centre` as near the middle as the board's edges allow. */
viewport viewport_around(const hdx_board *board, hdx_cell centre, int32_t rows, int32_t cols);
char segment_glyph(const hdx_cell *snake, uint32_t index);
/* Fills `glyphs` with a character for each cell of one row of the viewport. */
void scene_glyphs(const scene *shown, viewport view, int32_t row, char *glyphs);
/* Writes a line that says what the drawing leaves out: cells beyond the viewport, or an exit that
 * lies under something. Writes nothing where it leaves out nothing. */
void describe_hidden(FILE *out, const char *indent, const scene *shown, viewport view);

/* Each line starts with `indent`. Of a board over 48 by 48, the part around the head is drawn. */
void draw_puzzle(FILE *out, const char *indent, const hdx_puzzle *puzzle);
void draw_state(FILE *out, const char *indent, const hdx_puzzle *puzzle, const hdx_cell *snake,
                uint32_t length);

#define DRAWING_KEY "H head, ^v<> body, @ exit, # stone"

#endif
