#include "bench/report/exports/tabular.h"

#include <string.h>

#include "bench/support/escape.h"

static void write_figure(FILE *out, const char *figure)
{
    const char *micro = strstr(figure, " us");
    if (micro)
        (void)fprintf(out, "%.*s $\\mu$s", (int)(micro - figure), figure);
    else if (strcmp(figure, "-") == 0)
        (void)fputs("--", out);
    else if (*figure == '-')
        (void)fprintf(out, "$-$%s", figure + 1);
    else
        escape_latex(out, figure);
}

static void write_cell(FILE *out, const table *t, size_t row, size_t column)
{
    const table_cell *cell = table_at(t, row, column);
    (void)fputs(cell->bold ? "\\textbf{" : "", out);
    (row == 0 || cell->is_words ? escape_latex : write_figure)(out, cell->text);
    (void)fputs(cell->bold ? "}" : "", out);
}

void write_tabular(FILE *out, const table *t, tabular_style style)
{
    const size_t lines = style.transposed ? t->columns : table_rows(t);
    const size_t cells = style.transposed ? table_rows(t) : t->columns;
    (void)fputs("% ", out);
    escape_terminal(out, t->note);
    (void)fputs(style.booktabs ? " Needs \\usepackage{booktabs}.\n" : "\n", out);
    (void)fputs("\\begin{tabular}{l", out);
    for (size_t cell = 1; cell < cells; cell++)
        (void)putc('r', out);
    (void)fputs(style.booktabs ? "}\n\\toprule\n" : "}\n\\hline\n", out);
    for (size_t line = 0; line < lines; line++) {
        if (line == 1 || (style.summed && line + 1 == lines))
            (void)fputs(style.booktabs ? "\\midrule\n" : "\\hline\n", out);
        for (size_t cell = 0; cell < cells; cell++) {
            (void)fputs(cell > 0 ? " & " : "", out);
            write_cell(out, t, style.transposed ? cell : line, style.transposed ? line : cell);
        }
        (void)fputs(" \\\\\n", out);
    }
    (void)fputs(style.booktabs ? "\\bottomrule\n" : "\\hline\n", out);
    (void)fputs("\\end{tabular}\n\n", out);
}
