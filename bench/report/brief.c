#include "bench/report/brief.h"

#include <inttypes.h>
#include <string.h>

#include "bench/portfolio/portfolio.h"
#include "bench/report/details.h"
#include "bench/report/findings.h"
#include "bench/report/rank_tables.h"
#include "bench/support/document.h"
#include "bench/support/escape.h"
#include "bench/support/shell.h"
#include "support/array.h"

enum {
    SCREEN_LINES = 35,
    MOST_ROWS = 20,
    NAME_WIDTH = 36,
    FIGURE_WIDTH = 16,
    BAR_WIDTH = 30,
    LEAST_BAR_WIDTH = 8,
    GAP = 2,
};

/* The parts of the screen, from the top. */
typedef enum {
    PART_HEADING,
    PART_FAULTS,
    PART_TABLE,
    PART_RANKING,
    PART_NOTES,
    PART_STANDING,
    PART_NEXT,
    PART_COUNT,
} part_id;

typedef struct {
    const summary *s;
    const findings *found;
    const char *results;
} screen;

/* Quality is last, since it is not always shown. */
static const solver_column columns[] = {COLUMN_PLACE, COLUMN_SOLVER,   COLUMN_FINISHED,
                                        COLUMN_SCORE, COLUMN_RELATIVE, COLUMN_QUALITY};
enum {
    AT_PLACE,
    AT_NAME,
    AT_FINISHED,
    AT_SCORE,
};

typedef struct {
    size_t widths[HDX_COUNT_OF(columns)], bar;
    double least, most; /* scores, for the bars */
} row_layout;

static void add_virtual_best(table *t, const summary *s)
{
    const ranking *r = &s->all.ranking;
    table_add(t, "");
    table_addf(t, "(best on each %s)", summary_noun(s));
    table_add_tally(t, r->virtual_finished, false);
    table_add(t, readable_score(s, r->virtual_best).text);
    table_add_as(t, readable_ratio, score_ratio(r->virtual_best, r->entries[r->order[0]].score));
    while (!t->failed && t->count % t->columns != 0)
        table_add(t, "");
}

static table first_rows(const summary *s, size_t rows)
{
    const ranking *r = &s->all.ranking;
    table t = {.columns = HDX_COUNT_OF(columns) - (reports_quality(s) ? 0 : 1)};
    for (size_t column = 0; column < t.columns; column++)
        add_solver_heading(&t, s, columns[column]);
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < t.columns; column++)
            add_solver_cell(&t, s, r->order[row], columns[column]);
    if (r->ranked > 1 && r->instances > 1 && !isnan(r->virtual_best))
        add_virtual_best(&t, s);
    return t;
}

static row_layout lay_out(const table *t)
{
    row_layout l = {.widths = {[AT_PLACE] = strlen("Place")}, .least = NAN, .most = NAN};
    size_t used = l.widths[AT_PLACE];
    for (size_t column = AT_NAME; column < t->columns; column++) {
        l.widths[column] = HDX_MIN(table_column_width(t, column, PAGE_WIDTH),
                                   (size_t)(column == AT_NAME ? NAME_WIDTH : FIGURE_WIDTH));
        used += GAP + l.widths[column];
    }
    for (size_t row = 1; row < table_rows(t); row++) {
        l.least = fmin(l.least, table_at(t, row, AT_SCORE)->value);
        l.most = fmax(l.most, table_at(t, row, AT_SCORE)->value);
    }
    if (l.least >= 0 && l.most > 0 && used + GAP + LEAST_BAR_WIDTH <= PAGE_WIDTH)
        l.bar = HDX_MIN((size_t)BAR_WIDTH, PAGE_WIDTH - used - GAP);
    return l;
}

/* Scores span orders of magnitude, where a linear bar would show only the worst. */
static bool bars_are_logarithmic(const row_layout *l)
{
    return l->least > 0 && l->most > (double)l->bar * l->least;
}

static void print_bar(FILE *out, const row_layout *l, double score)
{
    const double share = bars_are_logarithmic(l)
                             ? log(2 * score / l->least) / log(2 * l->most / l->least)
                             : score / l->most;
    const long length = l->bar > 0 && score > 0 ? HDX_MAX(1, lround(share * (double)l->bar)) : 0;
    for (long i = 0; i < length; i++)
        (void)fputs(i == 0 ? "  #" : "#", out);
}

/* A solver without a place has the reason for that after its name and count. */
static void print_row(FILE *out, const table *t, const row_layout *l, size_t row)
{
    const table_cell *cells = table_at(t, row, 0);
    const bool unplaced = cells[AT_NAME].solver != NO_SOLVER && isnan(cells[AT_PLACE].value);
    const char *place = unplaced ? "-" : cells[AT_PLACE].text;
    const bool full = row == 0 || strchr(place, '*');
    (void)fprintf(out, full ? "%5s  " : "%4s   ", place);
    const size_t width = l->widths[AT_NAME];
    (void)fprintf(out, "%*s",
                  (int)(width - escape_terminal_within(out, cells[AT_NAME].text, width)), "");
    for (size_t i = AT_FINISHED; i < (unplaced ? AT_SCORE : t->columns) && *cells[i].text; i++) {
        const size_t filled = HDX_MIN(terminal_width(cells[i].text), l->widths[i]);
        (void)fprintf(out, "%*s", (int)(GAP + l->widths[i] - filled), "");
        (void)escape_terminal_within(out, cells[i].text, l->widths[i]);
    }
    if (unplaced)
        (void)fprintf(out, "  %s", cells[AT_PLACE].text);
    if (row == 0 && l->bar >= strlen("(shorter is better)"))
        (void)fputs(bars_are_logarithmic(l) ? "  (log scale)" : "  (shorter is better)", out);
    print_bar(out, l, cells[AT_SCORE].value);
    (void)fputc('\n', out);
}

static bool print_table(FILE *out, const summary *s, hdx_error *error)
{
    const ranking *r = &s->all.ranking;
    const size_t rows = r->solver_count > MOST_ROWS ? MOST_ROWS - 1 : r->solver_count;
    table t = first_rows(s, rows);
    explain_score(&t, s);
    explain_stars(&t, r);
    bool ok = !t.failed || HDX_FAIL_MEMORY(error);
    const row_layout l = ok ? lay_out(&t) : (row_layout){0};
    for (size_t row = 0; ok && row < table_rows(&t); row++) {
        print_row(out, &t, &l, row);
        if (row == rows && rows < r->solver_count)
            (void)fprintf(out, "       and %zu more\n", r->solver_count - rows);
    }
    /* Indented like the rows, the note is never parted from them. */
    ok = ok && print_paragraph(out, "       ", t.note, error);
    table_free(&t);
    return ok;
}

static bool print_sentences(FILE *out, const findings *found, finding_kind kind, finding_use use,
                            hdx_error *error)
{
    for (const finding *f = found->items; f < found->items + found->count; f++)
        if (f->kind == kind && f->use == use &&
            !print_paragraph(out, kind == FINDING_NOTE && use == USE_ALWAYS ? "- " : "", f->text,
                             error))
            return false;
    return true;
}

static bool print_first_fault(FILE *out, const experiment *e, hdx_error *error)
{
    static const char lead[] = "  to reproduce: ";
    if (e->fault_count == 0)
        return true;
    const fault_record *fault = e->faults;
    instance_name_buffer name;
    findings line = {0};
    findings_add(&line, FINDING_FAULT, "%s: %s on %s %s: %.300s", fault_kind_name(fault->kind),
                 e->solvers[fault->solver].name, e->problem->type->noun,
                 experiment_instance_name(e, fault->instance, &name), fault->reason);
    const bool ok =
        line.failed ? HDX_FAIL_MEMORY(error) : print_paragraph(out, "", line.items->text, error);
    findings_free(&line);
    /* A command is of no use cut short, or on two lines. */
    if (fault->command && strlen(lead) + terminal_width(fault->command) <= PAGE_WIDTH) {
        (void)fputs(lead, out);
        escape_terminal(out, fault->command);
        (void)fputc('\n', out);
    }
    return ok;
}

static bool print_next(FILE *out, const screen *view, hdx_error *error)
{
    static const char lead[] = "Next: holedox report ";
    if (!view->results) {
        (void)fputs("Next: add --output run.jsonl to keep the runs for 'holedox report', or "
                    "--details for every table.\n",
                    out);
        return true;
    }
    const char *flags = view->s->experiment->fault_count > 0 ? "--details " : "--html report.html ";
    char *path = shell_join((char *[]){(char *)view->results, NULL});
    if (!path)
        return HDX_FAIL_MEMORY(error);
    const bool fits = strlen(lead) + strlen(flags) + terminal_width(path) <= PAGE_WIDTH;
    (void)fprintf(out, "%s%s", lead, flags);
    escape_terminal(out, fits ? path : "RESULTS");
    (void)fputc('\n', out);
    free(path);
    return true;
}

/* Indented, so that it stays with the line before. */
static bool point_to_portfolio(FILE *out, const summary *s, hdx_error *error)
{
    return !portfolio_is_promising(s) ||
           print_paragraph(out, "  ",
                           "No solver is best everywhere, and 'holedox report --portfolio' says "
                           "what combining them gains.",
                           error);
}

static bool print_part(FILE *out, part_id id, const screen *view, hdx_error *error)
{
    switch (id) {
    case PART_HEADING:
        return print_heading(out, view->s, error);
    case PART_FAULTS:
        return print_sentences(out, view->found, FINDING_FAULT, USE_ALWAYS, error) &&
               print_first_fault(out, view->s->experiment, error);
    case PART_TABLE:
        return print_table(out, view->s, error);
    case PART_RANKING:
        return print_sentences(out, view->found,
                               view->s->experiment->solver_count > 1 ? FINDING_RANKING
                                                                     : FINDING_VERDICT,
                               USE_ALWAYS, error);
    case PART_NOTES:
        return print_sentences(out, view->found, FINDING_NOTE, USE_ALWAYS, error);
    case PART_STANDING:
        return print_sentences(out, view->found, FINDING_NOTE, USE_AS_STANDING, error);
    default:
        return print_next(out, view, error) && point_to_portfolio(out, view->s, error);
    }
}

/* The length of the paragraph that starts the text, whose later lines are indented. */
static size_t paragraph_size(const char *text, size_t *lines)
{
    const char *end = text;
    *lines = 0;
    do {
        end = strchr(end, '\n') + 1;
        ++*lines;
    } while (*end == ' ');
    return (size_t)(end - text);
}

/* Gives out the lines a paragraph at a time, so that no part crowds out the first of another. Says
 * whether all of them fit. */
static bool share_lines(const document *parts, size_t *shown, size_t room)
{
    /* The table's rows are indented, so they go with its header as one paragraph. */
    static const part_id turns[] = {PART_TABLE,    PART_NEXT,    PART_HEADING, PART_FAULTS,
                                    PART_STANDING, PART_RANKING, PART_RANKING, PART_NOTES,
                                    PART_RANKING,  PART_FAULTS};
    for (bool more = true; more;) {
        more = false;
        for (const part_id *id = turns; id < turns + HDX_COUNT_OF(turns); id++) {
            size_t lines = SIZE_MAX;
            const size_t size = shown[*id] < parts[*id].size
                                    ? paragraph_size(parts[*id].text + shown[*id], &lines)
                                    : 0;
            if (lines <= room) {
                shown[*id] += size;
                room -= lines;
                more = true;
            }
        }
    }
    bool all = true;
    for (part_id id = 0; id < PART_COUNT; id++)
        all = all && shown[id] == parts[id].size;
    return all;
}

static void print_parts(FILE *out, const document *parts)
{
    /* Blank lines go first where room is short, and then a line says that something is left out. */
    const size_t gaps = 3 + (parts[PART_FAULTS].size > 0);
    size_t spaced[PART_COUNT] = {0}, tight[PART_COUNT] = {0}, cut[PART_COUNT] = {0};
    const size_t *shown = share_lines(parts, spaced, SCREEN_LINES - gaps) ? spaced
                          : share_lines(parts, tight, SCREEN_LINES)       ? tight
                                                                          : cut;
    (void)share_lines(parts, cut, SCREEN_LINES - 1);
    for (part_id id = 0; id < PART_COUNT; id++) {
        if (shown == spaced && id > PART_HEADING && id <= PART_NOTES && shown[id] > 0)
            (void)fputc('\n', out);
        if (shown == cut && id == PART_NEXT)
            (void)fputs("There is more to say than fits here: see --details.\n", out);
        (void)fwrite(parts[id].text, 1, shown[id], out);
    }
}

bool print_summary_brief(FILE *out, const summary *s, const char *results, hdx_error *error)
{
    findings found;
    if (!findings_of(&found, s, error))
        return false;
    const screen view = {s, &found, results};
    document parts[PART_COUNT] = {0};
    bool ok = true;
    for (part_id id = 0; ok && id < PART_COUNT; id++)
        ok = document_start(&parts[id], error) && print_part(parts[id].out, id, &view, error) &&
             document_finish(&parts[id], error);
    if (ok)
        print_parts(out, parts);
    for (part_id id = 0; id < PART_COUNT; id++)
        document_free(&parts[id]);
    findings_free(&found);
    if (ok && s->options.by)
        (void)fputc('\n', out);
    return ok && print_chosen_table(out, s, error);
}
