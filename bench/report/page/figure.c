/* gnuplot's SVG, made fit for a page: its ids unique, and the attributes that it repeats for every
 * point stated once. */
#include <string.h>

#include "bench/report/page/sections.h"
#include "bench/support/escape.h"
#include "support/array.h"
#include "support/error.h"

#define CANVAS "<g id=\"gnuplot_canvas\">"
#define COMMON_STYLE " fill=\"none\" color=\"black\" stroke=\"currentColor\""

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void write_markup(FILE *out, const char *line, size_t number)
{
    static const char *const needless[] = {COMMON_STYLE, " stroke-width=\"1.00\"",
                                           " stroke-linecap=\"butt\"",
                                           " stroke-linejoin=\"miter\""};
    static const char *const before_ids[] = {" id='", " id=\"", " xlink:href='#"};
    while (*line) {
        const size_t plain = strcspn(line, " ");
        (void)fwrite(line, 1, plain, out);
        const char *const word = line += plain;
        for (size_t i = 0; line == word && i < HDX_COUNT_OF(needless); i++)
            line += starts_with(line, needless[i]) ? strlen(needless[i]) : 0;
        for (size_t i = 0; line == word && i < HDX_COUNT_OF(before_ids); i++) {
            if (starts_with(line, before_ids[i])) {
                (void)fprintf(out, "%sf%zu", before_ids[i], number);
                line += strlen(before_ids[i]);
            }
        }
        if (line == word && *line)
            (void)putc(*line++, out);
    }
}

static void write_line(FILE *out, char *line, size_t number)
{
    line += strspn(line, " \t");
    /* Users' text is on lines of its own, which must stay as they are. */
    if (starts_with(line, "<text")) {
        (void)fputs(line, out);
        return;
    }
    if (starts_with(line, "<rect x=\"0\"")) /* the background */
        return;
    char *own_title = strstr(line, "<title>gnuplot_plot");
    if (own_title)
        *own_title = '\0';
    write_markup(out, line, number);
    (void)fputs(strchr(line, '>') ? "" : " ", out);
}

static gnuplot_status write_drawing(FILE *out, const plot *p, const char *class, size_t number,
                                    hdx_error *error)
{
    document svg;
    gnuplot_status status = draw_plot(&svg, p, svg_format, error);
    char *drawing = status == GNUPLOT_DONE ? strstr(svg.text, CANVAS) : NULL;
    if (drawing) {
        (void)fprintf(out,
                      "<svg class=\"%s\" role=\"img\" aria-label=\"%s\" width=\"%d\" "
                      "viewBox=\"0 0 %d %d\">\n<g" COMMON_STYLE ">",
                      class, p->kind->title, p->width, p->width, p->height);
        drawing += strlen(CANVAS);
        for (char *line; (line = strsep(&drawing, "\n"));)
            write_line(out, line, number);
    } else if (status == GNUPLOT_DONE) {
        HDX_FAIL_SYSTEM(error, "gnuplot drew an SVG of an unknown form");
        status = GNUPLOT_FAILED;
    }
    document_free(&svg);
    return status;
}

gnuplot_status write_figure(FILE *out, const plot *wide, const plot *narrow, size_t number,
                            hdx_error *error)
{
    (void)fprintf(out, "<figure id=\"%s\"", wide->name);
    if (wide->measure) {
        (void)fputs(" data-tab=\"", out);
        escape_xml(out, wide->measure);
        (void)putc('"', out);
    }
    (void)putc('>', out);
    gnuplot_status status = write_drawing(out, wide, "wide", 2 * number, error);
    if (status == GNUPLOT_DONE)
        status = write_drawing(out, narrow, "narrow", 2 * number + 1, error);
    if (wide->drawn < wide->points)
        (void)fprintf(out, "\n<figcaption>Thinned to %zu of %zu points: %s.</figcaption>",
                      wide->drawn, wide->points, wide->thinning);
    (void)fputs("</figure>\n", out);
    return status;
}
