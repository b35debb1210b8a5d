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

/* How cells are written. Colour tells the cells of a heat map apart; without it they need space
 * between them, and show the counts themselves where the board then fits. */
typedef struct {
    int32_t width;
    bool counts;
} cell_style;

static cell_style style_of(const screen *s, const picture *p)
{
    if (s->colour || p->scale.levels == 0)
        return (cell_style){CELL_WIDTH, false};
    const int32_t width = CELL_WIDTH + snprintf(NULL, 0, "%" PRIu32, p->scale.hottest);
    const hdx_board *board = p->puzzle->board;
    const int32_t rows = HDX_MAX(s->rows - CAPTION_ROWS, SCROLLING_ROWS);
    if (block_side(board, rows, s->cols / width) == 1)
        return (cell_style){width, true};
    return (cell_style){CELL_WIDTH + 1, false};
}

static void draw_coloured(FILE *out, char glyph, uint32_t heat, const char *text)
{
    static const int shades[HEAT_LEVELS] = {230, 229, 228, 221, 220, 214, 208, 202, 196};
    if (heat && strchr(".:#*", glyph))
        (void)fprintf(out, "\033[38;5;16;48;5;%dm%-*s\033[m", shades[heat - 1], CELL_WIDTH, text);
    else
        (void)fprintf(out, "\033[%sm%-*s\033[m", colour_of(glyph), CELL_WIDTH, text);
}

/* Its heat follows the glyph, and takes the place of the ground's. */
static void draw_cell(const screen *s, cell_style style, char glyph, block ground, bool first)
{
    char text[16] = {glyph};
    if (ground.heat)
        (void)sprintf(text + !strchr(".:#", glyph), "%" PRIu32,
                      style.counts ? ground.expansions : ground.heat);
    if (s->colour)
        draw_coloured(s->out, glyph, ground.heat, text);
    else
        (void)fprintf(s->out, "%*s", style.width - first, text);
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
    const cell_style style = style_of(s, p);
    const int32_t cols = s->cols / style.width;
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
            draw_cell(s, style, glyph, ground, at.col == 0);
        }
        (void)putc('\n', s->out);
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
    const cell_style style = style_of(s, p);
    const viewport view = viewport_around(p->puzzle->board, shown.snake[0], s->rows - CAPTION_ROWS,
                                          s->cols / style.width);
    (void)fprintf(s->out, "move %" PRIu32 " of %" PRIu32, moves_made, p->move_count);
    if (moves_made > 0)
        (void)fprintf(s->out, ": %c", p->moves[moves_made - 1]);
    (void)putc('\n', s->out);
    for (int32_t row = view.corner.row; row < view.corner.row + view.rows; row++) {
        char glyphs[HDX_MAX_SIDE];
        scene_glyphs(&shown, view, row, glyphs);
        for (int32_t i = 0; i < view.cols; i++) {
            const block ground = picture_block(p, (hdx_cell){row, view.corner.col + i}, 1);
            draw_cell(s, style, glyphs[i], ground, i == 0);
        }
        (void)putc('\n', s->out);
    }
    describe_hidden(s->out, "", &shown, view);
}

void draw_key(const screen *s, const picture *p)
{
    (void)fprintf(s->out, DRAWING_KEY "%s\n", p->trail ? ", * path" : "");
    if (p->scale.levels == 0)
        return;
    const cell_style style = style_of(s, p);
    if (style.counts) {
        (void)fputs("a number counts the states expanded with the head on that cell\n", s->out);
        return;
    }
    (void)fputs("states expanded with the head on a cell, at least:\n", s->out);
    for (uint32_t level = 1; level <= p->scale.levels; level++) {
        (void)fputs(level > 1 ? "  " : "", s->out);
        draw_cell(s, style, '.', (block){.heat = level}, true);
        (void)fprintf(s->out, "%s= %" PRIu32, s->colour ? "" : " ", p->scale.least[level - 1]);
    }
    (void)putc('\n', s->out);
}
