/* The parts of the page. */
#ifndef BENCH_REPORT_PAGE_SECTIONS_H
#define BENCH_REPORT_PAGE_SECTIONS_H

#include "bench/report/plots/gnuplot.h"

/* page.css and page.js */
extern const char page_css[];
extern const char page_js[];

void write_heading(FILE *out, const char *id, const char *title);
/* <tag>text</tag>, with the text escaped. */
void write_element(FILE *out, const char *tag, const char *text);
/* Its name, after a swatch of its colour. */
void write_solver(FILE *out, const summary *s, size_t solver);

/* Writes a figure from units.h with a true micro sign. */
void write_figure_text(FILE *out, const char *figure);

/* Starts `svg`, which must be freed whatever happens, and finishes it if the plot is drawn. */
gnuplot_status draw_for_page(document *svg, const plot *p, hdx_error *error);
/* Uses up `svg`. No two figures have the same `number`. */
void write_figure(FILE *out, const plot *p, document *svg, size_t number, const experiment *e);

void write_faults(FILE *out, const summary *s);
void write_hardest(FILE *out, const summary *s);
void write_provenance(FILE *out, const summary *s);

#endif
