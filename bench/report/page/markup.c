#include <ctype.h>
#include <math.h>
#include <string.h>

#include "bench/report/page/sections.h"
#include "bench/support/escape.h"

enum {
    BAR_AFTER = 2, /* the column of the score */
};

void write_heading(const page *pg, const char *id, const char *title, const char *link)
{
    (void)fprintf(pg->out, "<h2 id=\"%s\">%s</h2>\n", id, title);
    (void)fprintf(pg->contents, "<a href=\"#%s\">%s</a>\n", id, link);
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
    char *text = escaped_copy(escape_xml, figure);
    if (!text) {
        escape_xml(out, figure);
        return;
    }
    for (const char *at = text; *at; at++) {
        const bool is_micro = at >= text + 2 && isdigit((unsigned char)at[-2]) &&
                              strncmp(at - 1, " us", 3) == 0 && !isalnum((unsigned char)at[2]);
        (void)(is_micro ? fputs("µ", out) : putc(*at, out));
    }
    free(text);
}

void write_with_noun(FILE *out, const char *text, const char *noun)
{
    for (const char *mark; (mark = strstr(text, NOUN)); text = mark + strlen(NOUN))
        (void)fprintf(out, "%.*s%s", (int)(mark - text), text, noun);
    (void)fputs(text, out);
}

static void write_parts(FILE *out, const table_cell *cell)
{
    bool any = false;
    for (const table_part *part = cell->parts; part < cell->parts + MOST_CELL_PARTS; part++) {
        if (!part->name || !isfinite(part->value))
            continue;
        (void)fprintf(out, "%s\"%s\":%.12g", any ? "," : " data-parts='{", part->name, part->value);
        any = true;
    }
    (void)fputs(any ? "}'" : "", out);
}

static void write_cell(FILE *out, const summary *s, const table_cell *cell)
{
    (void)fputs(cell->is_words   ? "<td class=\"words\""
                : cell->alarming ? "<td class=\"bad\""
                                 : "<td",
                out);
    if (!cell->is_words && !isnan(cell->value))
        (void)fprintf(out, " data-value=\"%.12g\"", cell->value);
    write_parts(out, cell);
    (void)putc('>', out);
    if (cell->solver != NO_SOLVER)
        write_solver(out, s, cell->solver);
    else
        write_figure_text(out, cell->text);
    (void)fputs("</td>", out);
}

void write_table(const page *pg, const char *id, const table *t, bar_writer *bar)
{
    FILE *out = pg->out;
    if (table_rows(t) < 2)
        return;
    (void)fprintf(out, "<div class=\"scroll\"><table id=\"%s\" class=\"sortable\"><thead><tr>", id);
    for (size_t column = 0; column < t->columns; column++) {
        (void)fputs(column_has_words(t, column) ? "<th class=\"words\">" : "<th>", out);
        write_element(out, "button", table_at(t, 0, column)->text);
        (void)fputs("</th>", out);
        if (bar && column == BAR_AFTER)
            (void)fputs("<th class=\"bars\">log scale</th>", out);
    }
    (void)fputs("</tr></thead><tbody>\n", out);
    for (size_t row = 1; row < table_rows(t); row++) {
        (void)fputs("<tr>", out);
        for (size_t column = 0; column < t->columns; column++) {
            write_cell(out, pg->summary, table_at(t, row, column));
            if (bar && column == BAR_AFTER) {
                (void)fputs("<td class=\"bars\">", out);
                bar(out, pg->summary, row - 1);
                (void)fputs("</td>", out);
            }
        }
        (void)fputs("</tr>\n", out);
    }
    (void)fputs("</tbody></table></div>\n<p class=\"note\">", out);
    escape_xml(out, t->note ? t->note : "");
    (void)fputs("</p>\n", out);
}

void write_findings(FILE *out, const findings *found, finding_kind kind, const char *before,
                    const char *after)
{
    bool any = false;
    for (size_t i = 0; i < found->count; i++) {
        if (found->items[i].kind != kind)
            continue;
        (void)fputs(any ? "\n" : before, out);
        (void)fputs("<p>", out);
        write_figure_text(out, found->items[i].text);
        (void)fputs("</p>", out);
        any = true;
    }
    (void)fputs(any ? after : "", out);
}

void say_rows_left_out(FILE *out, size_t shown, size_t all)
{
    if (all > shown)
        (void)fprintf(out,
                      "<p class=\"note\">Thinned to the first %zu of %zu; <code>--json</code> has "
                      "them all.</p>\n",
                      shown, all);
}
