#include <string.h>

#include "bench/report/page/sections.h"
#include "bench/support/escape.h"

void write_heading(FILE *out, const char *id, const char *title)
{
    (void)fprintf(out, "<h2 id=\"%s\">%s</h2>\n", id, title);
}

void write_element(FILE *out, const char *tag, const char *text)
{
    (void)fprintf(out, "<%s>", tag);
    escape_xml(out, text);
    (void)fprintf(out, "</%s>", tag);
}

void write_solver(FILE *out, const summary *s, size_t solver)
{
    (void)fprintf(out, "<i class=\"swatch\" style=\"background:%s\"></i>", solver_colour(solver));
    write_element(out, "bdi", s->experiment->solvers[solver].name);
}

void write_figure_text(FILE *out, const char *figure)
{
    const char *micro = strstr(figure, " us");
    if (micro)
        (void)fprintf(out, "%.*s µs", (int)(micro - figure), figure);
    else
        escape_xml(out, figure);
}
