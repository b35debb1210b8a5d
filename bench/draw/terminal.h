/* Pictures on a terminal, or in a pipe. */
#ifndef BENCH_DRAW_TERMINAL_H
#define BENCH_DRAW_TERMINAL_H

#include "bench/draw/picture.h"

typedef struct {
    FILE *out;
    int32_t rows;
    int32_t cols;
    bool addressable; /* a terminal whose cursor can be moved */
    bool colour;
} screen;

/* Honours NO_COLOR, TERM=dumb, COLUMNS and LINES. */
screen screen_of(FILE *out);

/* The board with the path and the heat that the picture has. A board too large for the screen is
 * drawn in blocks. */
bool draw_still(const screen *s, const picture *p, hdx_error *error);
/* The snake after so many moves, on as much of the board around its head as fits the screen. */
void draw_frame(const screen *s, const picture *p, uint32_t moves_made);
/* What the signs of draw_still() mean. */
void draw_key(const screen *s, const picture *p);

#endif
