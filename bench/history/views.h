/* A history for people and for programs. A failed write stays in the stream's error flag. */
#ifndef BENCH_HISTORY_VIEWS_H
#define BENCH_HISTORY_VIEWS_H

#include "bench/history/history.h"
#include "bench/report/plots/folder.h"
#include "bench/report/table.h"

/* What every view shows. */
typedef struct {
    const history *history;
    change_list changes;
    findings notes;
    hdx_error conclusion;
} history_view;

/* Free it even after a failure. */
bool history_view_make(history_view *view, const history *h, hdx_error *error);
void history_view_free(history_view *view);
/* A row for each change. Subjects are cut to so many columns. */
void history_change_table(table *t, const history_view *view, size_t subject_width);

bool print_history(FILE *out, const history_view *view, text_style style, hdx_error *error);
bool print_history_json(FILE *out, const history_view *view, hdx_error *error);
/* Without gnuplot the page has no plot, and both it and `messages` say so. */
bool save_history_page(const char *path, const history_view *view, FILE *messages,
                       hdx_error *error);
bool save_history_plot(const plot_request *request, const history_view *view, hdx_error *error);

/* Adds the finished plot to the set. */
bool make_history_plot(plot_set *set, const history_view *view, hdx_error *error);

#endif
