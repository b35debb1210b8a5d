#include "bench/report/plots/plot.h"

#include <math.h>
#include <string.h>

#include "bench/support/escape.h"
#include "support/array.h"
#include "support/error.h"

const plot_kind *plot_kind_at(size_t index)
{
    static const plot_kind *const kinds[] = {
#define PLOT(name) &name##_plot,
#include "bench/report/plots/plots.def"
#undef PLOT
    };
    return index < HDX_COUNT_OF(kinds) ? kinds[index] : NULL;
}

bool make_plots(plot_set *set, const summary *s, hdx_error *error)
{
    set->selection = s->options.selection;
    for (size_t i = 0; (set->kind = plot_kind_at(i)); i++)
        if ((set->kind->guide || set->target != PLOTS_FOR_PAGE) &&
            plot_kind_applies(set->kind, s) && !set->kind->make(set, s, error))
            return false;
    for (size_t i = 0; i < set->count; i++)
        if (!plot_finish(set->items[i], error))
            return false;
    return true;
}

bool plot_finish(plot *p, hdx_error *error)
{
    (void)putc('\n', p->script.out);
    return document_finish(&p->script, error) && document_finish(&p->data, error) &&
           (!p->out_of_memory || HDX_FAIL_MEMORY(error));
}

void plot_free(plot *p)
{
    document_free(&p->script);
    document_free(&p->data);
    free(p);
}

void plot_set_free(plot_set *set)
{
    for (size_t i = 0; i < set->count; i++)
        plot_free(set->items[i]);
    free(set->items);
}

plot *plot_add(plot_set *set, const char *name, size_t number, hdx_error *error)
{
    if (!HDX_RESERVE(set->items, set->capacity, set->count + 1, error))
        return NULL;
    plot *p = calloc(1, sizeof *p);
    if (!p) {
        HDX_FAIL_MEMORY(error);
        return NULL;
    }
    set->items[set->count++] = p;
    p->kind = set->kind;
    p->target = set->target;
    p->asked = set->size;
    p->selection = set->selection;
    (void)snprintf(p->name, sizeof p->name, "%s%s%.0zu", name, number ? "-" : "", number);
    if (!document_start(&p->script, error) || !document_start(&p->data, error))
        return NULL;
    (void)fputs("set border 3 linecolor rgb '#444444'\n"
                "set tics nomirror out scale 0.6, 0.3 textcolor rgb 'black'\n"
                "set xtics offset 0, 0.3\nset ytics offset 0.3, 0\n"
                "set xlabel offset 0, 0.7\nset ylabel offset 1.2, 0\n"
                "set grid back linetype 1 linecolor rgb '#e4e4e4'\n",
                p->script.out);
    return p;
}

/* gnuplot's SVG driver copies "&#x" and "]]>" as they are, which XML would misread. Since it does,
 * a character reference can stand for the offending character. */
static void write_for_svg(FILE *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (strncmp(at, "&#x", 3) == 0 || strncmp(at, "]]>", 3) == 0)
            (void)fprintf(out, "&#x%X;", (unsigned)*at);
        else
            (void)putc(*at, out);
    }
}

void plot_text(plot *p, const char *before, const char *text, size_t columns, const char *after)
{
    document line;
    hdx_error error;
    char *for_svg = NULL;
    bool ok = document_start(&line, &error);
    if (ok) {
        (void)fputs(before, line.out);
        (void)escape_terminal_within(line.out, text, columns);
        (void)fputs(after, line.out);
        ok = document_finish(&line, &error) &&
             (p->target == PLOTS_FOR_CAIRO || (for_svg = escaped_copy(write_for_svg, line.text)));
    }
    if (ok)
        escape_gnuplot(p->script.out, for_svg ? for_svg : line.text);
    p->out_of_memory = p->out_of_memory || !ok;
    free(for_svg);
    document_free(&line);
}

void plot_values(plot *p, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (isfinite(values[i]))
            (void)fprintf(p->data.out, " %.8g", values[i]);
        else
            (void)fputs(isinf(values[i]) ? " Inf" : " NaN", p->data.out);
    }
}

void plot_end_row(plot *p, const char *comment)
{
    if (p->target != PLOTS_FOR_PAGE) {
        (void)fputs(" # ", p->data.out);
        escape_terminal(p->data.out, comment);
    }
    (void)putc('\n', p->data.out);
}

const char *solver_caveat(const summary *s, size_t solver)
{
    const experiment *e = s->experiment;
    const solver_record *who = &e->solvers[solver];
    if (s->all.solvers[solver].finished == 0)
        return " (none finished)";
    if (who->batch > 1)
        return " (batch means)";
    if (!times_are_comparable(e, 0, solver))
        return " (timed apart)";
    return solver_is_inexact(who) ? " (inexact)" : "";
}

/* Okabe and Ito's colours, but for their yellow, which is too faint on white. */
static const char *const colours[] = {"#333333", "#E69F00", "#0072B2", "#009E73",
                                      "#D55E00", "#56B4E9", "#CC79A7", "#882255"};

const char *solver_colour(size_t solver)
{
    return colours[solver % HDX_COUNT_OF(colours)];
}

/* Markers tell solvers apart in grey print; they and the dashes vary once the colours repeat. */
void plot_style(plot *p, size_t solver, style_parts parts)
{
    static const int markers[] = {7, 5, 9, 13, 11, 6, 4, 8};
    const size_t lap = solver / HDX_COUNT_OF(colours);
    (void)fprintf(p->script.out, " lc rgb '%s' lw 1.6", solver_colour(solver));
    if (parts & STYLE_LINE)
        (void)fprintf(p->script.out, " dt %zu", lap % 5 + 1);
    if (parts & STYLE_MARKER)
        (void)fprintf(p->script.out, " pt %d ps 0.8",
                      markers[(solver + lap) % HDX_COUNT_OF(markers)]);
}

void plot_element(plot *p, size_t index)
{
    (void)fputs(index ? ", \\\n     " : "plot ", p->script.out);
}

void plot_curve(plot *p, size_t solver, size_t block, const char *columns, const char *with,
                size_t stride, size_t first)
{
    (void)fprintf(p->script.out, "data index %zu using %s with %s", block, columns, with);
    plot_style(p, solver, STYLE_LINE);
    (void)fprintf(p->script.out,
                  " notitle, \\\n     data index %zu using %s every %zu::%zu with points", block,
                  columns, stride, first);
    plot_style(p, solver, STYLE_MARKER);
    (void)fputs(" notitle, \\\n     ", p->script.out);
}

void plot_title(plot *p, const summary *s, size_t solver)
{
    plot_key_title(p, s->experiment->solvers[solver].name, solver_caveat(s, solver));
}

void plot_key_entry(plot *p, const summary *s, size_t solver, style_parts parts)
{
    (void)fprintf(p->script.out, "keyentry with %s", parts & STYLE_LINE ? "linespoints" : "points");
    plot_style(p, solver, parts);
    plot_title(p, s, solver);
}
