/* Pictures as SVG, with no script and nothing fetched. A board of more than a few hundred cells a
 * side is drawn in blocks, so that the size of the text is bounded. */
#ifndef BENCH_DRAW_SVG_H
#define BENCH_DRAW_SVG_H

#include "bench/draw/picture.h"

/* A whole file: pictures of one puzzle side by side, each solution played at `speed` moves a
 * second. */
void write_svg_file(FILE *out, const char *title, const picture *pictures, size_t count,
                    double speed);
/* A small <svg> element of the board alone, for a page. */
void write_svg_thumbnail(FILE *out, const hdx_puzzle *puzzle);

#endif
