#include "bench/draw/svg.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "bench/support/escape.h"
#include "support/array.h"

#define INK "#222"
#define STONE_COLOUR "#4a5058"
#define BODY_COLOUR "#56B4E9"
#define HEAD_COLOUR "#0072B2"
#define EXIT_COLOUR "#009E73"

enum {
    STONE_SHADES = 4,
    FILE_BLOCKS = 512,
    THUMBNAIL_BLOCKS = 96,
    /* In pixels. */
    LARGEST_CELL = 32,
    BOARD_SIZE = FILE_BLOCKS, /* blocks under a pixel would make stripes */
    THUMBNAIL_SIZE = 220,
    LEAST_PANEL = 280,
    MARGIN = 12,
    LINE = 18,
    LETTER = 8, /* a generous mean width */
    SWATCH = 60,
    PANELS_ACROSS = 3,
};

static const char *const heat_colours[HEAT_LEVELS] = {
    "#fff5c2", "#fee99a", "#fed777", "#fdbd57", "#fb9f42",
    "#f57d33", "#e85a2a", "#d03825", "#a81c22",
};

/* Within a board, lengths are in cells. */
typedef struct {
    const picture *picture;
    int32_t side;  /* of a block */
    double pixels; /* for each cell */
    double speed;
} board_view;

/* Marks keep a least size on the screen, however small the cells are. */
static double at_least(const board_view *view, double cells, double pixels)
{
    return fmax(cells, pixels / view->pixels);
}

/* Layers 1 to STONE_SHADES are stones, ever denser; those above are levels of heat. */
static uint32_t layer_of(const board_view *view, hdx_cell at)
{
    const block ground = picture_block(view->picture, at, view->side);
    return ground.heat ? STONE_SHADES + ground.heat
                       : (uint32_t)lround(ground.stones * STONE_SHADES);
}

/* Each run of blocks of one layer is a stroke, placed from the end of the one before. */
static void write_layer(FILE *out, const uint8_t *layers, int32_t rows, int32_t cols, uint8_t layer)
{
    if (!memchr(layers, layer, (size_t)rows * (size_t)cols))
        return;
    if (layer > STONE_SHADES)
        (void)fprintf(out, "<path stroke=\"%s\"", heat_colours[layer - STONE_SHADES - 1]);
    else
        (void)fprintf(out, "<path stroke=\"" STONE_COLOUR "\" opacity=\"%g\"",
                      (double)layer / STONE_SHADES);
    (void)fputs(" d=\"M0 .5", out);
    hdx_cell pen = {0};
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t col = 0; col < cols; col++) {
            const int32_t start = col;
            while (col < cols && layers[row * cols + col] == layer)
                col++;
            if (col == start)
                continue;
            (void)fprintf(out, "m%d %dh%d", start - pen.col, row - pen.row, col - start);
            pen = (hdx_cell){row, col};
        }
    }
    (void)fputs("\"/>\n", out);
}

static void write_ground(FILE *out, const board_view *view)
{
    const hdx_board *board = view->picture->puzzle->board;
    const int32_t rows = divide_up(board->rows, view->side);
    const int32_t cols = divide_up(board->cols, view->side);
    uint8_t layers[FILE_BLOCKS * FILE_BLOCKS];
    for (hdx_cell at = {0}; at.row < rows; at.row++)
        for (at.col = 0; at.col < cols; at.col++)
            layers[at.row * cols + at.col] = (uint8_t)layer_of(view, at);

    (void)fprintf(out, "<rect width=\"%d\" height=\"%d\" fill=\"#f4f4f1\"/>\n", board->cols,
                  board->rows);
    (void)fprintf(out, "<g transform=\"scale(%.6g %.6g)\" shape-rendering=\"crispEdges\">\n",
                  (double)board->cols / cols, (double)board->rows / rows);
    for (uint32_t layer = 1; layer <= STONE_SHADES + HEAT_LEVELS; layer++)
        write_layer(out, layers, rows, cols, (uint8_t)layer);
    (void)fputs("</g>\n", out);
    if (view->pixels < 8)
        return;
    (void)fprintf(out, "<path stroke=\"#000\" opacity=\".1\" stroke-width=\"%.3g\" d=\"",
                  1 / view->pixels);
    for (int32_t row = 0; row <= board->rows; row++)
        (void)fprintf(out, "M0 %dh%d", row, board->cols);
    for (int32_t col = 0; col <= board->cols; col++)
        (void)fprintf(out, "M%d 0v%d", col, board->rows);
    (void)fputs("\"/>\n", out);
}

/* Relative steps from cells[last] down to cells[0]. */
static void write_steps(FILE *out, const hdx_cell *cells, uint32_t last)
{
    (void)fputs(last ? "" : "h0", out);
    while (last > 0) {
        const hdx_cell from = cells[last];
        const char heading = segment_glyph(cells, last);
        while (segment_glyph(cells, last) == heading)
            last--;
        const bool across = from.row == cells[last].row;
        (void)fprintf(out, "%c%d", across ? 'h' : 'v',
                      across ? cells[last].col - from.col : cells[last].row - from.row);
    }
}

/* Leaves the element open. */
static void start_line(FILE *out, const hdx_cell *cells, uint32_t last, const char *colour,
                       double width)
{
    (void)fprintf(out, "<path stroke=\"%s\" stroke-width=\"%.3g\" d=\"M%d %d", colour, width,
                  cells[last].col, cells[last].row);
    write_steps(out, cells, last);
    (void)putc('"', out);
}

/* It rests for a second at each end. */
static void write_timing(FILE *out, const board_view *view)
{
    const double seconds = 2 + view->picture->move_count / view->speed;
    (void)fprintf(out, " dur=\"%.3fs\" keyTimes=\"0;%.6f;%.6f;1\" repeatCount=\"indefinite\"/>",
                  seconds, 1 / seconds, 1 - 1 / seconds);
}

/* The body is one dash, which slides along the whole trail. */
static void write_snake(FILE *out, const board_view *view)
{
    const picture *p = view->picture;
    const uint32_t moves = p->move_count;
    const uint32_t body = p->puzzle->length - 1;
    if (body > 0) {
        start_line(out, moves ? p->trail : p->puzzle->snake, moves + body, BODY_COLOUR,
                   at_least(view, 0.62, 3));
        if (moves) {
            (void)fprintf(out,
                          " stroke-dasharray=\"%" PRIu32 " %" PRIu32 "\"><animate attributeName="
                          "\"stroke-dashoffset\" values=\"0;0;-%" PRIu32 ";-%" PRIu32 "\"",
                          body, moves + 1, moves, moves);
            write_timing(out, view);
        }
        (void)fputs(moves ? "</path>\n" : "/>\n", out);
    }
    (void)fprintf(out, "<circle cx=\"%d\" cy=\"%d\" r=\"%.3g\" fill=\"" HEAD_COLOUR "\">",
                  p->puzzle->snake[0].col, p->puzzle->snake[0].row, at_least(view, 0.38, 3.5));
    if (moves) {
        (void)fputs("<animateMotion calcMode=\"linear\" keyPoints=\"0;0;1;1\" path=\"M0 0", out);
        write_steps(out, p->trail, moves);
        (void)putc('"', out);
        write_timing(out, view);
    }
    (void)fputs("</circle>\n", out);
}

static void write_board(FILE *out, const board_view *view, double x, double y)
{
    const picture *p = view->picture;
    (void)fprintf(out, "<g fill=\"none\" transform=\"translate(%g %g) scale(%.6g)\">\n", x, y,
                  view->pixels);
    write_ground(out, view);
    (void)fputs("<g transform=\"translate(.5 .5)\" stroke-linecap=\"round\" "
                "stroke-linejoin=\"round\">\n",
                out);
    if (p->move_count) {
        start_line(out, p->trail, p->move_count, HEAD_COLOUR, at_least(view, 0.09, 1));
        (void)fputs("/>\n", out);
    }
    write_snake(out, view);
    (void)fprintf(out,
                  "<circle cx=\"%d\" cy=\"%d\" r=\"%.3g\" stroke=\"" EXIT_COLOUR
                  "\" stroke-width=\"%.3g\"/>\n</g></g>\n",
                  p->puzzle->exit.col, p->puzzle->exit.row, at_least(view, 0.4, 4.5),
                  at_least(view, 0.16, 2));
}

static board_view view_of(const picture *p, int32_t blocks, double size)
{
    const hdx_board *board = p->puzzle->board;
    return (board_view){
        .picture = p,
        .side = block_side(board, blocks, blocks),
        .pixels = fmin(LARGEST_CELL, size / HDX_MAX(board->rows, board->cols)),
    };
}

void write_svg_thumbnail(FILE *out, const hdx_puzzle *puzzle)
{
    const picture still = {.puzzle = puzzle};
    const board_view view = view_of(&still, THUMBNAIL_BLOCKS, THUMBNAIL_SIZE);
    (void)fprintf(out, "<svg role=\"img\" aria-label=\"%s\" width=\"%.0f\" height=\"%.0f\">\n",
                  describe_puzzle(puzzle).text, puzzle->board->cols * view.pixels + MARGIN,
                  puzzle->board->rows * view.pixels + MARGIN);
    write_board(out, &view, MARGIN / 2.0, MARGIN / 2.0);
    (void)fputs("</svg>\n", out);
}

/* A text too long for `room` is squeezed into it. */
static void write_text(FILE *out, double x, double y, double room, bool bold, const char *text)
{
    (void)fprintf(out, "<text x=\"%g\" y=\"%g\"%s", x, y, bold ? " font-weight=\"bold\"" : "");
    if ((double)terminal_width(text) * (LETTER - !bold) > room)
        (void)fprintf(out, " textLength=\"%g\" lengthAdjust=\"spacingAndGlyphs\"", room);
    (void)putc('>', out);
    escape_xml(out, text);
    (void)fputs("</text>\n", out);
}

static void write_heat_key(FILE *out, const heat_scale *scale, double y, double room)
{
    write_text(out, MARGIN, y + LINE, room, false, "Expansions with the head on a cell, at least:");
    for (uint32_t i = 0; i < scale->levels; i++) {
        const double x = MARGIN + SWATCH * i;
        (void)fprintf(out, "<rect x=\"%g\" y=\"%g\" width=\"%d\" height=\"12\" fill=\"%s\"/>\n", x,
                      y + LINE + 6, SWATCH, heat_colours[i]);
        char least[16];
        (void)snprintf(least, sizeof least, "%" PRIu32, scale->least[i]);
        write_text(out, x, y + 3 * LINE - 3, SWATCH - 4, false, least);
    }
}

void write_svg_file(FILE *out, const char *title, const picture *pictures, size_t count,
                    double speed)
{
    const hdx_puzzle *puzzle = pictures->puzzle;
    const heat_scale *scale = &pictures->scale;
    board_view view = view_of(pictures, FILE_BLOCKS, BOARD_SIZE);
    view.speed = speed;
    const double panel_width = fmax(ceil(puzzle->board->cols * view.pixels), LEAST_PANEL);
    const double panel_height = ceil(puzzle->board->rows * view.pixels) + 2 * LINE + MARGIN + 8;
    const size_t across = HDX_MIN(count, PANELS_ACROSS);
    const size_t down = (count + across - 1) / across;
    const double room =
        fmax((double)across * (panel_width + MARGIN) - MARGIN, SWATCH * scale->levels);
    const double top = 2 * LINE + MARGIN;
    const double bottom = top + (double)down * panel_height;
    const double width = room + 2 * MARGIN;
    const double height = bottom + (scale->levels ? 3 * LINE + 6 : 0);

    (void)fprintf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" "
                  "viewBox=\"0 0 %g %g\" font-family=\"Helvetica,Arial,sans-serif\" "
                  "font-size=\"13\" fill=\"" INK "\">\n<title>",
                  width, height, width, height);
    escape_xml(out, title);
    (void)fputs("</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n", out);
    write_text(out, MARGIN, LINE + 2, room, true, title);
    write_text(out, MARGIN, 2 * LINE + 2, room, false, describe_puzzle(puzzle).text);
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / across;
        const double x = MARGIN + (double)(i % across) * (panel_width + MARGIN);
        const double y = top + (double)row * panel_height;
        view.picture = &pictures[i];
        write_text(out, x, y + LINE - 2, panel_width, true, pictures[i].solver);
        write_text(out, x, y + 2 * LINE - 2, panel_width, false,
                   describe_search(&pictures[i]).text);
        write_board(out, &view, x, y + 2 * LINE + 8);
    }
    if (scale->levels)
        write_heat_key(out, scale, bottom - 6, room);
    (void)fputs("</svg>\n", out);
}
