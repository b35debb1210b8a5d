/* The parts of the page. */
#ifndef BENCH_REPORT_PAGE_SECTIONS_H
#define BENCH_REPORT_PAGE_SECTIONS_H

#include "bench/report/findings.h"
#include "bench/report/page/page.h"
#include "bench/report/plots/gnuplot.h"
#include "bench/report/table.h"

/* The files of style/, script/ and explore/, joined. Only the last needs write_data(). */
extern const char page_css[];
extern const char page_js[];
extern const char explore_js[];

typedef struct {
    const page_request *request;
    const summary *summary;
    instance_columns columns;
    /* Every instance: `leading` of those that are `faulty` or else `unchecked`, as the checker
     * failed, and then the rest from the hardest. The script knows an instance by its place here.
     */
    size_t *order;
    size_t faulty, unchecked, leading;
    /* A list of each instance's faults. A link is an index plus 1, or 0. */
    size_t *first_fault, *next_fault;
    FILE *out;      /* the body */
    FILE *contents; /* a link for each heading */
} page;

enum {
    PHONE_WIDTH = 332, /* inside the margins of a screen of 360 pixels */
    MOST_LEADING_FAULTS = 1000,
};

/* All before the body's content. The title is markup. */
void write_page_head(FILE *out, const char *title);
/* `link` is its entry in the contents. */
void write_heading(const page *pg, const char *id, const char *title, const char *link);
/* <tag>text</tag>, with the text escaped. */
void write_element(FILE *out, const char *tag, const char *text);
/* Its name, after a swatch of its colour. */
void write_solver(FILE *out, const summary *s, size_t solver);
/* Writes a text with figures from units.h, which get a true micro sign. */
void write_figure_text(FILE *out, const char *figure);
/* Writes markup of our own, with the noun wherever it has NOUN. */
void write_with_noun(FILE *out, const char *text, const char *noun);
/* `row` counts from 0, below the header. */
typedef void bar_writer(FILE *out, const summary *s, size_t row);
/* Nothing for a table with no rows. `bar` may be NULL. */
void write_table(const page *pg, const char *id, const table *t, bar_writer *bar);
void say_rows_left_out(FILE *out, size_t shown, size_t all);
/* A paragraph for each of that kind, and nothing where there is none. */
void write_findings(FILE *out, const findings *found, finding_kind kind, const char *before,
                    const char *after);

bool write_ranking(const page *pg, const findings *found, hdx_error *error);
bool write_portfolio(const page *pg, hdx_error *error);
/* Fails only if gnuplot does. Where there is none, both the page and `messages` say so. */
bool write_plots(const page *pg, FILE *messages, hdx_error *error);
/* Draws one plot at its own size and at a phone's. No two figures have the same `number`. */
gnuplot_status write_figure(FILE *out, const plot *wide, const plot *narrow, size_t number,
                            hdx_error *error);

bool order_instances(page *pg, hdx_error *error);
void write_faults(const page *pg);
void write_hardest(const page *pg);
bool write_provenance(const page *pg, hdx_error *error);

/* The script's data, and a note on what was left out so that it fits `budget` bytes. */
bool write_data(const page *pg, FILE *out, FILE *note, size_t budget, hdx_error *error);
/* One instance and its runs, as a JSON object. */
bool write_detail(FILE *out, const page *pg, size_t instance, hdx_error *error);

/* What is to be said of a trial besides its outcome. */
typedef enum {
    REMARK_NONE,
    REMARK_AT_FAULT,
    REMARK_DISPUTED,
    REMARK_CHECKER_FAILED,
    REMARK_GAVE_UP,
    REMARK_COUNT,
} trial_remark;

typedef struct {
    const char *words;
    bool fault;
} remark_info;

#define NOT_RUN "not run"

extern const remark_info remarks[REMARK_COUNT];
trial_remark remark_on(const summary *s, size_t instance, size_t solver);
/* Of a trial that has a run: one on which the checker failed, or else the last. */
run_record telling_run(const experiment *e, size_t instance, size_t solver);
/* What it claimed, or else the cost of the solution that it held at a limit; or NO_ANSWER. */
double shown_answer(const trial *t);
const char *answer_heading(const problem *p);
number_text answer_text(const problem *p, double cost);
/* The same as JSON: a number, words or null. */
void write_answer_value(FILE *out, const problem *p, double cost);

/* So that a results file can be read as instances, as that of the default problem can. */
static inline bool results_hold_instances(const experiment *e)
{
    return !e->problem->description;
}

/* Whether there are commands that would run its solvers. */
bool can_run_again(const experiment *e);
/* Commands for a shell. The script adds the instances, and the results file. */
typedef void command_writer(FILE *out, const page *pg, size_t solver);
command_writer write_run_command, write_report_command, write_results_word;
/* A whole command, in which a program makes the run again without holedox. */
bool write_own_command(FILE *out, const experiment *e, const run_record *run, hdx_error *error);
/* A whole command, which runs the solvers again. Gives words for the instances that it names. */
const char *write_repeat_command(FILE *out, const page *pg);

#endif
