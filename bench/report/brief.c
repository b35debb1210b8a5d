#include "bench/report/brief.h"

#include <inttypes.h>
#include <string.h>

#include "bench/portfolio/portfolio.h"
#include "bench/report/findings.h"
#include "bench/report/rank_tables.h"
#include "bench/report/text.h"
#include "bench/support/document.h"
#include "bench/support/escape.h"
#include "bench/support/shell.h"
#include "support/array.h"

enum {
    SCREEN_LINES = 35,
    MOST_ROWS = 20,
    NAME_WIDTH = 36,
    BAR_WIDTH = 30,
    FIXED_WIDTH = 39,   /* of a row, without its name, quality and bar */
    QUALITY_WIDTH = 10, /* with the mark of the Pareto front */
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

typedef struct {
    size_t name, bar;
    bool quality;
    double least, most; /* scores, for the bars */
} row_layout;

static row_layout lay_out(const summary *s, size_t rows)
{
    const ranking *r = &s->all.ranking;
    row_layout l = {strlen("(best on each puzzle)"), 0, reports_quality(s), NAN, NAN};
    for (size_t i = 0; i < rows; i++) {
        const double score = r->entries[r->order[i]].score;
        l.name = HDX_MAX(l.name, terminal_width(s->experiment->solvers[r->order[i]].name));
        l.least = score > 0 ? fmin(l.least, score) : l.least;
        l.most = fmax(l.most, score);
    }
    l.name = HDX_MIN(l.name, NAME_WIDTH);
    l.bar = HDX_MIN(BAR_WIDTH, PAGE_WIDTH - FIXED_WIDTH - l.name - (l.quality ? QUALITY_WIDTH : 0));
    return l;
}

/* Scores span orders of magnitude, where a linear bar would show only the worst. */
static bool bars_are_logarithmic(const row_layout *l)
{
    return l->most > (double)l->bar * l->least;
}

static void print_bar(FILE *out, const row_layout *l, double score)
{
    const double share = bars_are_logarithmic(l)
                             ? log(2 * score / l->least) / log(2 * l->most / l->least)
                             : score / l->most;
    const long length = score > 0 ? HDX_MAX(1, lround(share * (double)l->bar)) : 0;
    for (long i = 0; i < length; i++)
        (void)fputs(i == 0 ? "  #" : "#", out);
}

static void start_row(FILE *out, const row_layout *l, const char *rank, const char *name)
{
    (void)fprintf(out, "%4s  ", rank);
    (void)fprintf(out, "%*s", (int)(l->name - escape_terminal_within(out, name, l->name)), "");
}

static void print_figures(FILE *out, const summary *s, size_t finished, double score, double best)
{
    (void)fprintf(out, " %9zu %10s %8s%s", finished, readable_score(s, score).text,
                  readable_ratio(score / best).text, isfinite(score / best) ? "x" : " ");
}

static void print_row(FILE *out, const summary *s, const row_layout *l, size_t solver, double best)
{
    const rank_entry *entry = &s->all.ranking.entries[solver];
    const solver_summary *sum = &s->all.solvers[solver];
    char rank[16] = "-";
    if (entry->status == RANKED)
        (void)snprintf(rank, sizeof rank, "%" PRIu32, entry->rank);
    start_row(out, l, rank, s->experiment->solvers[solver].name);
    if (entry->status != RANKED) {
        (void)fprintf(out, " %9zu   %s\n", sum->finished, unranked_words(entry->status));
        return;
    }
    print_figures(out, s, entry->finished, entry->score, best);
    if (l->quality)
        (void)fprintf(out, " %8s%c", readable_quality(sum->quality.score).text,
                      sum->pareto ? '*' : ' ');
    print_bar(out, l, entry->score);
    (void)fputc('\n', out);
}

static void print_table(FILE *out, const summary *s)
{
    const ranking *r = &s->all.ranking;
    const size_t rows = r->solver_count > MOST_ROWS ? MOST_ROWS - 1 : r->solver_count;
    const row_layout l = lay_out(s, rows);
    const double best = r->entries[r->order[0]].score;
    start_row(out, &l, "Rank", "Solver");
    (void)fprintf(out, " %9s %10.10s %9s%s%s\n", "Finished", score_name(s), "Relative",
                  l.quality ? "  Quality " : "",
                  r->ranked == 0             ? ""
                  : bars_are_logarithmic(&l) ? "  (log scale)"
                                             : "  (less is best)");
    for (size_t i = 0; i < rows; i++)
        print_row(out, s, &l, r->order[i], best);
    if (rows < r->solver_count)
        (void)fprintf(out, "      and %zu more\n", r->solver_count - rows);
    if (r->ranked > 1 && !isnan(r->virtual_best)) {
        start_row(out, &l, "", "(best on each puzzle)");
        print_figures(out, s, r->virtual_finished, r->virtual_best, best);
        (void)fputc('\n', out);
    }
    if (s->scale.metric == s->measured.clock)
        (void)fputs(
            "PAR2 is the mean time for a puzzle, with twice the limit for one not finished.", out);
    else
        (void)fputs("Means for a puzzle, with twice the most seen for one not finished.", out);
    (void)fputs(l.quality ? " * Pareto front.\n" : "\n", out);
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
    findings_add(&line, FINDING_FAULT, "%s: %s on puzzle %s: %.300s", fault_kind_name(fault->kind),
                 e->solvers[fault->solver].name,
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
        print_table(out, view->s);
        return true;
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
                                    PART_STANDING, PART_RANKING, PART_TABLE,   PART_NOTES,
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
