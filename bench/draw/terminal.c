#include "bench/draw/terminal.h"

#include <inttypes.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "support/array.h"
#include "support/error.h"
#include "support/number.h"

enum {
    CELL_WIDTH = 2,
    CAPTION_ROWS = 5,    /* kept free around a board */
    SCROLLING_ROWS = 64, /* a still board up to this tall is better scrolled than shrunk */
    PIPE_COLS = 132,
    LARGEST_SCREEN = 100000,
};

static int32_t screen_extent(const char *variable, unsigned measured, int32_t otherwise)
{
    const char *text = getenv(variable);
    uint64_t value;
    hdx_error ignored;
    if (text && hdx_parse_integer(variable, text, 1, LARGEST_SCREEN, &value, &ignored))
        return (int32_t)value;
    return measured ? (int32_t)measured : otherwise;
}

screen screen_of(FILE *out)
{
    struct winsize size = {0};
    const bool terminal = ioctl(fileno(out), TIOCGWINSZ, &size) == 0;
    const char *kind = getenv("TERM");
    const char *no_colour = getenv("NO_COLOR");
    const bool addressable = terminal && !(kind && strcmp(kind, "dumb") == 0);
    return (screen){
        .out = out,
        .rows = screen_extent("LINES", size.ws_row, terminal ? 24 : SCROLLING_ROWS + CAPTION_ROWS),
        .cols = screen_extent("COLUMNS", size.ws_col, terminal ? 80 : PIPE_COLS),
        .addressable = addressable,
        .colour = addressable && !(no_colour && *no_colour),
    };
}

static const char *colour_of(char glyph)
{
    switch (glyph) {
    case 'H':
        return "1;97;48;5;25";
    case '@':
        return "1;97;48;5;29";
    case '#':
        return "38;5;244;48;5;240";
    case '*':
        return "1;38;5;33";
    case '.':
    case ':':
        return "38;5;245";
    default:
        return "38;5;16;48;5;117";
    }
}

/* Heat shows as a digit, so that it survives without colour. */
static void draw_cell(const screen *s, char glyph, uint32_t heat, bool last)
{
    static const int shades[HEAT_LEVELS] = {230, 229, 228, 221, 220, 214, 208, 202, 196};
    char text[] = {glyph, ' ', '\0'};
    const bool ground = strchr(".:#", glyph) != NULL;
    if (heat)
        text[!ground] = (char)('0' + heat);
    if (s->colour && heat && (ground || glyph == '*'))
        (void)fprintf(s->out, "\033[38;5;16;48;5;%dm%s\033[m", shades[heat - 1], text);
    else if (s->colour)
        (void)fprintf(s->out, "\033[%sm%s\033[m", colour_of(glyph), text);
    else
        (void)fprintf(s->out, "%.*s", last && text[1] == ' ' ? 1 : CELL_WIDTH, text);
    if (last)
        (void)putc('\n', s->out);
}

/* The glyphs that lie over the ground, a block at a time; 0 where there is none. */
typedef struct {
    char *glyphs;
    int32_t rows;
    int32_t cols;
    int32_t side;
} overlay;

static char *glyph_over(const overlay *marks, hdx_cell cell)
{
    return &marks->glyphs[cell.row / marks->side * marks->cols + cell.col / marks->side];
}

static void mark_picture(const overlay *marks, const picture *p)
{
    const hdx_puzzle *puzzle = p->puzzle;
    for (uint32_t i = 0; i < p->move_count; i++)
        *glyph_over(marks, p->trail[i]) = '*';
    if (marks->side == 1)
        *glyph_over(marks, puzzle->exit) = hdx_board_is_open(puzzle->board, puzzle->exit) ? '@' : 0;
    for (uint32_t i = 1; i < puzzle->length; i++)
        *glyph_over(marks, puzzle->snake[i]) =
            (char)(marks->side == 1 ? segment_glyph(puzzle->snake, i) : 'o');
    if (marks->side > 1)
        *glyph_over(marks, puzzle->exit) = '@';
    *glyph_over(marks, puzzle->snake[0]) = 'H';
}

static char ground_glyph(double stones)
{
    return ".:#"[(stones >= 0.15) + (stones >= 0.5)];
}

bool draw_still(const screen *s, const picture *p, hdx_error *error)
{
    const hdx_board *board = p->puzzle->board;
    const int32_t rows = s->rows - CAPTION_ROWS;
    const int32_t cols = s->cols / CELL_WIDTH;
    const bool fits = block_side(board, HDX_MAX(rows, SCROLLING_ROWS), cols) == 1;
    const int32_t side = fits ? 1 : block_side(board, rows, cols);
    overlay marks = {NULL, divide_up(board->rows, side), divide_up(board->cols, side), side};
    marks.glyphs = calloc((size_t)marks.rows, (size_t)marks.cols);
    if (!marks.glyphs)
        return HDX_FAIL_MEMORY(error);
    mark_picture(&marks, p);
    for (hdx_cell at = {0}; at.row < marks.rows; at.row++) {
        for (at.col = 0; at.col < marks.cols; at.col++) {
            const block ground = picture_block(p, at, side);
            char glyph = marks.glyphs[at.row * marks.cols + at.col];
            if (!glyph)
                glyph = ground_glyph(ground.stones);
            draw_cell(s, glyph, ground.heat, at.col == marks.cols - 1);
        }
    }
    free(marks.glyphs);
    if (!fits)
        (void)fprintf(s->out, "each sign is %dx%d cells: o body, # mostly stones, : some\n", side,
                      side);
    const scene start = scene_of(p->puzzle);
    describe_hidden(s->out, "", &start, (viewport){.rows = board->rows, .cols = board->cols});
    return true;
}

void draw_frame(const screen *s, const picture *p, uint32_t moves_made)
{
    const scene shown = picture_scene(p, moves_made);
    const viewport view = viewport_around(p->puzzle->board, shown.snake[0], s->rows - CAPTION_ROWS,
                                          s->cols / CELL_WIDTH);
    (void)fprintf(s->out, "move %" PRIu32 " of %" PRIu32, moves_made, p->move_count);
    if (moves_made > 0)
        (void)fprintf(s->out, ": %c", p->moves[moves_made - 1]);
    (void)putc('\n', s->out);
    for (int32_t row = view.corner.row; row < view.corner.row + view.rows; row++) {
        char glyphs[HDX_MAX_SIDE];
        scene_glyphs(&shown, view, row, glyphs);
        for (int32_t i = 0; i < view.cols; i++) {
            const block ground = picture_block(p, (hdx_cell){row, view.corner.col + i}, 1);
            draw_cell(s, glyphs[i], ground.heat, i == view.cols - 1);
        }
    }
    describe_hidden(s->out, "", &shown, view);
}

void draw_key(const screen *s, const picture *p)
{
    (void)fprintf(s->out, DRAWING_KEY "%s\n", p->trail ? ", * path" : "");
    if (p->scale.levels == 0)
        return;
    (void)fputs("expansions with the head on a cell, at least:\n", s->out);
    for (uint32_t level = 1; level <= p->scale.levels; level++) {
        (void)fputs(level > 1 ? "  " : "", s->out);
        draw_cell(s, '.', level, false);
        (void)fprintf(s->out, "= %" PRIu32, p->scale.least[level - 1]);
    }
    (void)putc('\n', s->out);
}
