/* What the page's script explores, as JSON: a column for each key and for each solver's figures,
 * and the details of as many instances as fit. script/data.js reads it. */
#include <inttypes.h>
#include <math.h>

#include "bench/report/findings.h"
#include "bench/report/page/sections.h"
#include "bench/report/plots/sample.h"
#include "bench/support/escape.h"
#include "support/array.h"

enum {
    BASE = 30,
    NEVER_THINNED = 2 * MOST_LEADING_FAULTS, /* the first rows, as long as half the rows are left */
    MOST_SOLVERS_WITH_VERDICTS = 32,
};

#define SHARE_FOR_ROWS 0.9

/* The instances that have rows: the `first` of the page's order, then an even sample of the rest.
 */
typedef struct {
    const page *page;
    size_t count, first;
} rows;

static size_t instance_of(const rows *r, size_t row)
{
    const size_t all = r->page->summary->experiment->instance_count;
    if (row >= r->first)
        row = r->first +
              (size_t)((uint64_t)(row - r->first) * (all - r->first) / (r->count - r->first));
    return r->page->order[row];
}

/* `which` is a solver, or a key. */
typedef uint64_t cell_code(const page *pg, size_t instance, size_t which);

static uint64_t key_code(const page *pg, size_t instance, size_t key)
{
    return pg->columns.items[key].codes[instance];
}

static int64_t known_answer(const experiment *e, size_t instance)
{
    const double best = best_known(e, instance);
    if (best != NO_SOLUTION)
        return answer_of_cost(best);
    for (size_t solver = 0; solver < e->solver_count; solver++)
        if (experiment_trial(e, instance, solver)->outcome == RUN_UNSOLVABLE)
            return HDX_ANSWER_UNSOLVABLE;
    return e->evidence[instance].lower == NO_SOLUTION ? HDX_ANSWER_UNSOLVABLE : HDX_ANSWER_UNKNOWN;
}

static uint64_t answer_code(const page *pg, size_t instance, size_t unused)
{
    (void)unused;
    return (uint64_t)(known_answer(pg->summary->experiment, instance) - HDX_ANSWER_UNKNOWN);
}

static uint64_t outcome_code(const page *pg, size_t instance, size_t solver)
{
    const trial *t = experiment_trial(pg->summary->experiment, instance, solver);
    return trial_started(t) ? t->outcome : RUN_OUTCOME_COUNT;
}

/* Nearly always 0, which stands for the known answer. */
static uint64_t moves_code(const page *pg, size_t instance, size_t solver)
{
    const experiment *e = pg->summary->experiment;
    const trial *t = experiment_trial(e, instance, solver);
    if (!trial_finished(t) || answer_of_cost(t->answer) == known_answer(e, instance))
        return 0;
    return (uint64_t)(answer_of_cost(t->answer) - HDX_ANSWER_UNKNOWN + 1);
}

static uint64_t figure_code(double figure)
{
    return isfinite(figure) ? (uint64_t)round(figure) + 1 : 0;
}

static uint64_t time_code(const page *pg, size_t instance, size_t solver)
{
    return figure_code(plotted_seconds(pg->summary, instance, solver) * 1e9);
}

static uint64_t nodes_code(const page *pg, size_t instance, size_t solver)
{
    return figure_code(plotted_nodes(pg->summary, instance, solver));
}

/* The lowest digit first. The last counts from ']', and the others from '=', so that numbers need
 * nothing between them and no character needs escaping. */
static void write_number(FILE *out, uint64_t number)
{
    for (; number >= BASE; number /= BASE)
        (void)putc('=' + (int)(number % BASE), out);
    (void)putc(']' + (int)number, out);
}

static void write_column(FILE *out, const rows *r, const char *name, cell_code *code, size_t which)
{
    const uint64_t first = r->count ? code(r->page, instance_of(r, 0), which) : 0;
    size_t alike = 1;
    while (alike < r->count && code(r->page, instance_of(r, alike), which) == first)
        alike++;
    (void)fprintf(out, ",\n\"%s\":", name);
    if (alike >= r->count) {
        (void)fprintf(out, "%" PRIu64, first);
        return;
    }
    (void)putc('"', out);
    for (size_t row = 0; row < r->count; row++)
        write_number(out, code(r->page, instance_of(r, row), which));
    (void)putc('"', out);
}

static bool write_command(FILE *out, const page *pg, const char *name, command_writer *write,
                          size_t solver, hdx_error *error)
{
    document command;
    if (!document_start(&command, error))
        return false;
    write(command.out, pg, solver);
    const bool ok = document_finish(&command, error);
    (void)fprintf(out, ",\n\"%s\":", name);
    escape_script(out, ok ? command.text : "");
    document_free(&command);
    return ok;
}

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static bool write_solvers(FILE *out, const rows *r, hdx_error *error)
{
    const summary *s = r->page->summary;
    (void)fputs(",\n\"solvers\":[", out);
    for (size_t i = 0; i < s->experiment->solver_count; i++) {
        const solver_record *who = &s->experiment->solvers[i];
        (void)fputs(i ? ",{\"name\":" : "{\"name\":", out);
        escape_script(out, who->name);
        (void)fprintf(out,
                      ",\"colour\":\"%s\",\"caveat\":\"%s\",\"inexact\":%s,\"batched\":%s,"
                      "\"countsNodes\":%s",
                      solver_colour(i), solver_caveat(s, i), truth(solver_is_inexact(who)),
                      truth(who->batch > 1), truth(counts_nodes(s, i)));
        if (!write_command(out, r->page, "command", write_run_command, i, error))
            return false;
        write_column(out, r, "outcome", outcome_code, i);
        write_column(out, r, "moves", moves_code, i);
        write_column(out, r, "ns", time_code, i);
        write_column(out, r, "nodes", nodes_code, i);
        (void)putc('}', out);
    }
    (void)putc(']', out);
    return true;
}

static void write_keys(FILE *out, const rows *r)
{
    const instance_columns *columns = &r->page->columns;
    (void)fputs(",\n\"keys\":[", out);
    for (size_t i = 0; i < columns->key_count; i++) {
        const key_column *key = &columns->items[i];
        (void)fputs(i ? ",{\"name\":" : "{\"name\":", out);
        escape_script(out, key->name);
        (void)fputs(",\"values\":[", out);
        for (size_t k = 0; k < key->count; k++) {
            (void)fputs(k ? "," : "", out);
            escape_script(out, key->values[k].text);
        }
        (void)fprintf(out, "],\"numeric\":%s", truth(key->is_numeric));
        write_column(out, r, "codes", key_code, i);
        (void)putc('}', out);
    }
    (void)putc(']', out);
}

static bool write_verdicts(FILE *out, const summary *s, hdx_error *error)
{
    const size_t solvers = s->experiment->solver_count;
    findings found = {0};
    (void)fputs(",\n\"verdicts\":{", out);
    for (size_t b = 1; b < solvers && solvers <= MOST_SOLVERS_WITH_VERDICTS; b++) {
        for (size_t a = 0; a < b && !found.failed; a++) {
            findings_add_verdict(&found, s, summary_pair(s, a, b));
            (void)fprintf(out, "%s\"%zu,%zu\":", b > 1 ? "," : "", a, b);
            escape_script(out, found.failed ? "" : found.items[found.count - 1].text);
        }
    }
    (void)putc('}', out);
    const bool ok = !found.failed || HDX_FAIL_MEMORY(error);
    findings_free(&found);
    return ok;
}

/* Starts `data`, and leaves its object open. */
static bool write_rows(document *data, const rows *r, hdx_error *error)
{
    if (!document_start(data, error))
        return false;
    FILE *out = data->out;
    const summary *s = r->page->summary;
    const experiment *e = s->experiment;
    const size_t *best = s->all.ranking.order;
    (void)fprintf(out, "{\"total\":%zu,\"pair\":[%zu,%zu],\"outcomes\":[", e->instance_count,
                  best[e->solver_count > 1], best[0]);
    for (run_outcome outcome = 0; outcome < RUN_OUTCOME_COUNT; outcome++)
        (void)fprintf(out, "\"%s\",", run_outcome_name(outcome));
    (void)fputs("\"not run\"],\n\"ids\":[", out);
    for (size_t row = 0; row < r->count; row++) {
        instance_name_buffer buffer;
        (void)fputs(row ? "," : "", out);
        escape_script(out, experiment_instance_name(e, instance_of(r, row), &buffer));
    }
    (void)putc(']', out);
    write_column(out, r, "answers", answer_code, 0);
    write_keys(out, r);
    return write_solvers(out, r, error) && write_verdicts(out, s, error) &&
           write_command(out, r->page, "command", write_report_command, 0, error) &&
           write_command(out, r->page, "results", write_results_word, 0, error);
}

static void write_note(FILE *note, const rows *r, size_t details)
{
    const size_t all = r->page->summary->experiment->instance_count;
    if (r->count == all && details == all)
        return;
    (void)fputs("<p class=\"note\" id=\"thinned\">", note);
    if (r->count < all)
        (void)fprintf(note,
                      "Thinned to %zu of %zu puzzles in this section: the first %zu, and an even "
                      "sample of the rest. Its counts are of those alone. ",
                      r->count, all, r->first);
    if (details < r->count)
        (void)fprintf(note,
                      "Thinned to the drawings of the first %zu of %zu puzzles; the others have "
                      "their runs, and a command that draws them.",
                      details, r->count);
    (void)fputs("</p>\n", note);
}

bool write_data(const page *pg, FILE *out, FILE *note, size_t budget, hdx_error *error)
{
    const size_t all = pg->summary->experiment->instance_count;
    rows r = {pg, all, all};
    document data;
    bool ok;
    while ((ok = write_rows(&data, &r, error))) {
        const double fit = SHARE_FOR_ROWS * (double)budget / (double)ftell(data.out);
        if (fit >= 1 || r.count <= 1)
            break;
        r.count = HDX_MAX((size_t)((double)r.count * fit * 0.98), 1);
        r.first = HDX_MIN(NEVER_THINNED, r.count / 2);
        document_free(&data);
    }
    size_t details = 0;
    if (ok) {
        (void)fputs(",\n\"details\":[", data.out);
        for (; details < r.count && (size_t)ftell(data.out) < budget; details++) {
            (void)fputs(details ? ",\n" : "", data.out);
            write_detail(data.out, pg->summary, instance_of(&r, details));
        }
        ok = document_finish(&data, error);
    }
    if (ok) {
        (void)fprintf(out, "<script type=\"application/json\" id=\"data\">%s]}</script>\n",
                      data.text);
        write_note(note, &r, details);
    }
    document_free(&data);
    return ok;
}
