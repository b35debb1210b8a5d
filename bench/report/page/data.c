/* What the page's script explores, as JSON: a column for each key and for each solver's figures,
 * and the details of as many instances as fit. explore/data.js reads it. */
#include <math.h>

#include "bench/report/findings.h"
#include "bench/report/page/rows.h"
#include "bench/report/plots/sample.h"
#include "bench/support/escape.h"
#include "support/array.h"

enum {
    NEVER_THINNED = 2 * MOST_LEADING_FAULTS, /* the first rows, as long as half the rows are left */
    MOST_SOLVERS_WITH_VERDICTS = 32,
};

#define SHARE_FOR_ROWS 0.9
#define QUALITY_STEPS 1e6 /* more digits would only take room */

/* Gives the stream, for the member's value. */
static FILE *member(FILE *out, const char *name)
{
    (void)fprintf(out, ",\n\"%s\":", name);
    return out;
}

static bool write_command(FILE *out, const page *pg, const char *name, command_writer *write,
                          size_t solver, hdx_error *error)
{
    document command;
    if (!document_start(&command, error))
        return false;
    write(command.out, pg, solver);
    const bool ok = document_finish(&command, error);
    escape_script(member(out, name), ok ? command.text : "");
    document_free(&command);
    return ok;
}

/* No answer is the known one while a dispute stands. */
static double undisputed_answer(const page_rows *r, size_t row)
{
    const experiment *e = r->page->summary->experiment;
    const size_t instance = row_instance(r, row);
    return e->fault_count > 0 && standing_of_answers(e, instance) == ANSWERS_DISPUTED
               ? NO_ANSWER
               : known_answer(e, instance);
}

static void write_answers(FILE *out, const page_rows *r)
{
    static const struct {
        const char *best, *bound;
    } headings[] = {[GOAL_EQUAL] = {"Answer", "Bound"},
                    [GOAL_MINIMIZE] = {"Least known", "At least"},
                    [GOAL_MAXIMIZE] = {"Greatest known", "At most"}};
    const problem *p = r->page->summary->experiment->problem;
    (void)fprintf(out, "{\"name\":\"%s\",\"best\":\"%s\",\"bound\":\"%s\"", answer_heading(p),
                  p->counts_moves ? "Fewest moves known" : headings[p->goal].best,
                  headings[p->goal].bound);
    if (p->counts_moves) {
        write_answer_value(member(out, "none"), p, NO_SOLUTION);
        (void)fprintf(member(out, "savedNone"), "%d", HDX_ANSWER_UNSOLVABLE);
    }
    for (size_t row = 0; row < r->count; row++)
        r->figures[row] = undisputed_answer(r, row);
    write_figure_column(member(out, "known"), r, write_answer_value);
    (void)putc('}', out);
}

static void write_trials(FILE *out, const page_rows *r, size_t solver)
{
    const summary *s = r->page->summary;
    const experiment *e = s->experiment;
    for (size_t row = 0; row < r->count; row++) {
        const trial *t = experiment_trial(e, row_instance(r, row), solver);
        r->codes[row] = trial_started(t) ? t->outcome : RUN_OUTCOME_COUNT;
    }
    write_codes(member(out, "outcome"), r);
    for (size_t row = 0; row < r->count; row++)
        r->codes[row] = remark_on(s, row_instance(r, row), solver);
    write_codes(member(out, "remark"), r);
    if (!e->problem->has_answers)
        return;
    /* Nearly every answer is the known one, which takes no room as NAN. NO_BOUND is no answer. */
    for (size_t row = 0; row < r->count; row++) {
        const double answer = shown_answer(experiment_trial(e, row_instance(r, row), solver));
        r->figures[row] = isnan(answer)                         ? NO_BOUND
                          : answer == undisputed_answer(r, row) ? NAN
                                                                : answer;
    }
    write_figure_column(member(out, "answer"), r, write_answer_value);
}

static bool write_solvers(FILE *out, const page_rows *r, hdx_error *error)
{
    const summary *s = r->page->summary;
    (void)putc('[', out);
    for (size_t i = 0; i < s->experiment->solver_count; i++) {
        const solver_record *who = &s->experiment->solvers[i];
        (void)fputs(i ? ",{\"name\":" : "{\"name\":", out);
        escape_script(out, who->name);
        (void)fprintf(out, ",\"colour\":\"%s\",\"caveat\":\"%s\",\"batched\":%s", solver_colour(i),
                      solver_caveat(s, i), json_truth(who->batch > 1));
        if (can_run_again(s->experiment) &&
            !write_command(out, r->page, "command", write_run_command, i, error))
            return false;
        write_trials(out, r, i);
        (void)putc('}', out);
    }
    (void)putc(']', out);
    return true;
}

/* Times are in whole nanoseconds, which take the least room. */
static void write_metric(FILE *out, const page_rows *r, hdx_metric metric)
{
    static const char *const units[] = {
        [HDX_UNIT_COUNT] = "count", [HDX_UNIT_BYTES] = "bytes", [HDX_UNIT_NANOSECONDS] = "time"};
    const summary *s = r->page->summary;
    const hdx_metric_info info = problem_metric(s->experiment->problem, metric);
    const bool is_clock = metric == s->measured.clock, is_nodes = metric == HDX_METRIC_EXPANDED;
    (void)fputs("{\"name\":", out);
    escape_script(out, metric_title(s, metric));
    escape_script(member(out, "field"), is_clock ? "seconds" : info.name);
    (void)fprintf(out, ",\"unit\":\"%s\",\"isPeak\":%s,\"better\":\"%s\",\"combined\":\"%s\"",
                  units[info.unit], json_truth(metric_is_peak(metric)),
                  is_clock   ? "took less time"
                  : is_nodes ? "expanded fewer nodes"
                             : "had the lower figure",
                  metric_is_peak(metric) ? "the highest"
                  : is_clock             ? "total time"
                                         : "total");
    (void)putc('[', member(out, "figures"));
    for (size_t solver = 0; solver < s->experiment->solver_count; solver++) {
        (void)fputs(solver ? "," : "", out);
        if (!has_metric(s, solver, metric)) {
            (void)fputs("null", out);
            continue;
        }
        for (size_t row = 0; row < r->count; row++) {
            const double figure = plotted_metric(s, row_instance(r, row), solver, metric);
            r->figures[row] = isinf(figure)            ? NAN
                              : metric_is_time(metric) ? round(figure * 1e9)
                                                       : figure;
        }
        write_figure_column(out, r, NULL);
    }
    (void)fputs("]}", out);
}

static void write_quality(FILE *out, const page_rows *r)
{
    const summary *s = r->page->summary;
    (void)fputs("{\"name\":\"Quality\",\"field\":\"quality\",\"unit\":\"quality\",\"isScore\":true,"
                "\"better\":\"had the higher quality\",\"combined\":\"mean quality\",\"figures\":[",
                out);
    for (size_t solver = 0; solver < s->experiment->solver_count; solver++) {
        for (size_t row = 0; row < r->count; row++)
            r->figures[row] =
                floor(plotted_quality(s, row_instance(r, row), solver) * QUALITY_STEPS) /
                QUALITY_STEPS;
        (void)fputs(solver ? "," : "", out);
        write_figure_column(out, r, NULL);
    }
    (void)fputs("]}", out);
}

static void write_measures(FILE *out, const page_rows *r)
{
    const summary *s = r->page->summary;
    hdx_metric metrics[MOST_METRICS];
    for (size_t i = 0, count = plotted_metrics(s, metrics); i < count; i++) {
        (void)fputs(i ? ",\n" : "[", out);
        write_metric(out, r, metrics[i]);
    }
    if (quality_differs(s)) {
        (void)fputs(",\n", out);
        write_quality(out, r);
    }
    (void)putc(']', out);
}

/* What the codes of outcomes and remarks stand for. */
static void write_legends(FILE *out)
{
    (void)putc('[', member(out, "outcomes"));
    for (run_outcome outcome = 0; outcome < RUN_OUTCOME_COUNT; outcome++)
        (void)fprintf(out, "{\"name\":\"%s\",\"started\":true,\"finished\":%s},",
                      run_outcome_name(outcome), json_truth(run_finished(outcome)));
    (void)fputs("{\"name\":\"" NOT_RUN "\",\"started\":false,\"finished\":false}]", out);
    (void)member(out, "remarks");
    for (trial_remark remark = 0; remark < REMARK_COUNT; remark++)
        (void)fprintf(out, "%c{\"words\":\"%s\",\"fault\":%s}", remark ? ',' : '[',
                      remarks[remark].words, json_truth(remarks[remark].fault));
    (void)putc(']', out);
}

static bool write_verdicts(FILE *out, const summary *s, hdx_error *error)
{
    const size_t solvers = s->experiment->solver_count;
    findings found = {0};
    (void)putc('{', out);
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
static bool write_rows(document *data, const page_rows *r, hdx_error *error)
{
    if (!document_start(data, error))
        return false;
    FILE *out = data->out;
    const summary *s = r->page->summary;
    const experiment *e = s->experiment;
    const size_t *best = s->all.ranking.order;
    (void)fprintf(out, "{\"total\":%zu,\"pair\":[%zu,%zu],\"noun\":\"%s\",\"holdsInstances\":%s",
                  e->instance_count, best[e->solver_count > 1], best[0], summary_noun(s),
                  json_truth(results_hold_instances(e)));
    if (results_hold_instances(e))
        escape_script(member(out, "drawCommand"), "holedox show --solution");
    if (s->options.selection)
        escape_script(member(out, "selection"), s->options.selection);
    write_legends(out);
    (void)putc('[', member(out, "ids"));
    for (size_t row = 0; row < r->count; row++) {
        instance_name_buffer buffer;
        (void)fputs(row ? "," : "", out);
        escape_script(out, experiment_instance_name(e, row_instance(r, row), &buffer));
    }
    (void)putc(']', out);
    if (e->problem->has_answers)
        write_answers(member(out, "answers"), r);
    write_measures(member(out, "measures"), r);
    return write_keys(member(out, "keys"), r, error) &&
           write_solvers(member(out, "solvers"), r, error) &&
           write_verdicts(member(out, "verdicts"), s, error) &&
           write_command(out, r->page, "command", write_report_command, 0, error) &&
           write_command(out, r->page, "results", write_results_word, 0, error);
}

static void write_note(FILE *note, const page_rows *r, size_t details)
{
    const summary *s = r->page->summary;
    const size_t all = s->experiment->instance_count;
    if (r->count == all && details == all)
        return;
    (void)fputs("<p class=\"note\" id=\"thinned\">", note);
    if (r->count < all)
        (void)fprintf(note,
                      "Thinned to %zu of %zu %ss in this section: the first %zu, and an even "
                      "sample of the rest. Its counts and totals are of those alone. ",
                      r->count, all, summary_noun(s), r->first);
    if (details < r->count)
        (void)fprintf(note,
                      "Thinned to the %s of the first %zu of %zu %ss; the others still have their "
                      "runs and commands.",
                      results_hold_instances(s->experiment) ? "drawings" : "details", details,
                      r->count, summary_noun(s));
    (void)fputs("</p>\n", note);
}

bool write_data(const page *pg, FILE *out, FILE *note, size_t budget, hdx_error *error)
{
    page_rows r;
    document data = {0};
    bool ok = page_rows_start(&r, pg, error);
    while (ok && (ok = write_rows(&data, &r, error))) {
        const double fit = SHARE_FOR_ROWS * (double)budget / (double)ftell(data.out);
        if (fit >= 1 || r.count <= 1)
            break;
        r.count = HDX_MAX((size_t)((double)r.count * fit * 0.98), 1);
        r.first = HDX_MIN(NEVER_THINNED, r.count / 2);
        document_free(&data);
    }
    size_t details = 0;
    if (ok)
        (void)putc('[', member(data.out, "details"));
    for (; ok && details < r.count && (size_t)ftell(data.out) < budget; details++) {
        (void)fputs(details ? ",\n" : "", data.out);
        ok = write_detail(data.out, pg, row_instance(&r, details), error);
    }
    if ((ok = ok && document_finish(&data, error))) {
        (void)fprintf(out, "<script type=\"application/json\" id=\"data\">%s]}</script>\n",
                      data.text);
        write_note(note, &r, details);
    }
    document_free(&data);
    page_rows_free(&r);
    return ok;
}
