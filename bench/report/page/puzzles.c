/* Instances drawn beside each solver's result: the faulty ones and the hardest. */
#include <inttypes.h>
#include <math.h>

#include "bench/report/page/sections.h"
#include "bench/report/plots/sample.h"
#include "bench/report/table.h"
#include "bench/report/units.h"
#include "bench/support/escape.h"
#include "support/array.h"

enum {
    HARDEST = 6,
    MOST_FAULTY = 12,
};

static void write_answer(FILE *out, const problem *p, double answer)
{
    escape_xml(out, isnan(answer) || !p->has_answers           ? "-"
                    : answer == NO_SOLUTION && p->counts_moves ? "none"
                                                               : cost_text(p, answer).text);
}

static void write_result(FILE *out, const summary *s, size_t instance, size_t solver)
{
    const trial *t = experiment_trial(s->experiment, instance, solver);
    (void)fprintf(out, "<tr%s><td class=\"words\">",
                  t->faults || t->outcome >= RUN_CRASH ? " class=\"bad\"" : "");
    write_solver(out, s, solver);
    (void)fputs("</td><td>", out);
    write_answer(out, s->experiment->problem, t->answer);
    (void)fputs("</td><td>", out);
    if (trial_finished(t))
        write_figure_text(out, readable_seconds(summary_seconds(s, instance, solver)).text);
    else
        (void)fputs(trial_started(t) ? run_outcome_name(t->outcome) : "not run", out);
    (void)fprintf(out, "</td><td>%s</td></tr>\n",
                  readable_count(summary_figure(s, instance, solver, HDX_METRIC_EXPANDED)).text);
}

/* Leaves the card open. */
static void start_card(const page *pg, size_t place)
{
    FILE *out = pg->out;
    const summary *s = pg->summary;
    const size_t index = pg->order[place];
    instance_buffer unpacked;
    const instance_view *view = s->experiment->problem->type->view;
    const instance_data *instance = experiment_instance(s->experiment, index, &unpacked);
    instance_name_buffer buffer;
    (void)fputs("<article><header>", out);
    write_element(out, "h3", experiment_instance_name(s->experiment, index, &buffer));
    (void)fprintf(out, "<button class=\"tool\" data-puzzle=\"%zu\">Open</button></header>", place);
    (void)fputs("<p class=\"note\">", out);
    view->write_caption(out, instance);
    (void)fputs("</p>\n<div class=\"beside\">", out);
    view->write_picture(out, instance);
    (void)fputs("<table><thead><tr><th class=\"words\">Solver</th><th>Moves</th><th>Time</th>"
                "<th>Nodes</th></tr></thead><tbody>\n",
                out);
    for (size_t solver = 0; solver < s->experiment->solver_count; solver++)
        write_result(out, s, index, solver);
    (void)fputs("</tbody></table></div>\n", out);
}

static void write_reasons(FILE *out, const summary *s, size_t instance)
{
    const experiment *e = s->experiment;
    for (const fault_record *fault = e->faults; fault < e->faults + e->fault_count; fault++) {
        if (fault->instance != instance)
            continue;
        (void)fputs("<p>", out);
        write_solver(out, s, fault->solver);
        (void)fprintf(out, " (%s): ", fault_kind_name(fault->kind));
        write_element(out, "span", fault->reason);
        (void)fputs("</p>\n", out);
        if (fault->command)
            write_element(out, "pre", fault->command);
    }
}

/* Wrong answers before disputes before crashes; INFINITY where all is well. */
static double fault_rank(const experiment *e, size_t instance)
{
    double worst = INFINITY;
    const bool disputed = standing_of_answers(e, instance) == ANSWERS_DISPUTED;
    for (size_t solver = 0; solver < e->solver_count; solver++) {
        const trial *t = experiment_trial(e, instance, solver);

        if (t->outcome == RUN_WRONG)
            return 0;
        if (t->faults >> FAULT_DISPUTE & 1 || disputed)
            worst = 1;
        else if (t->outcome == RUN_CRASH)
            worst = fmin(worst, 2);
    }
    return worst;
}

/* The least come first. */
typedef struct {
    size_t instance;
    double major, minor;
} precedence;

static int by_precedence(const void *a, const void *b)
{
    const precedence *x = a, *y = b;
    if (x->major != y->major)
        return x->major < y->major ? -1 : 1;
    if (x->minor != y->minor)
        return x->minor < y->minor ? -1 : 1;
    return (x->instance > y->instance) - (x->instance < y->instance);
}

static precedence by_hardness(const summary *s, size_t instance)
{
    precedence ease = {.instance = instance};
    size_t finished = 0;
    for (size_t solver = 0; solver < s->experiment->solver_count; solver++) {
        const trial *t = experiment_trial(s->experiment, instance, solver);
        if (trial_finished(t)) {
            ease.minor -= log(plotted_seconds(s, instance, solver));
            finished++;
        } else if (trial_started(t) && t->outcome < RUN_CRASH) {
            ease.major--;
        }
    }
    ease.minor = finished ? ease.minor / (double)finished : INFINITY;
    return ease;
}

bool order_instances(page *pg, hdx_error *error)
{
    const experiment *e = pg->summary->experiment;
    const size_t count = e->instance_count;
    precedence *all = calloc(count + 1, sizeof *all);
    pg->order = calloc(count + 1, sizeof *pg->order);
    if (!all || !pg->order) {
        free(all);
        return HDX_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        const instance_facts facts = experiment_facts(e, i);
        all[i] = (precedence){i, fault_rank(e, i), facts.size};
        pg->faulty += !isinf(all[i].major);
    }
    qsort(all, count, sizeof *all, by_precedence);
    pg->leading_faults = HDX_MIN(pg->faulty, MOST_LEADING_FAULTS);
    for (size_t i = pg->leading_faults; i < count; i++)
        all[i] = by_hardness(pg->summary, all[i].instance);
    qsort(all + pg->leading_faults, count - pg->leading_faults, sizeof *all, by_precedence);
    for (size_t i = 0; i < count; i++)
        pg->order[i] = all[i].instance;
    free(all);
    return true;
}

void write_faults(const page *pg)
{
    const size_t shown = HDX_MIN(pg->faulty, MOST_FAULTY);
    if (shown == 0)
        return;
    write_heading(pg, "faults", "Wrong answers, disagreements and crashes", "Faults");
    (void)fprintf(pg->out,
                  "<p class=\"note\">%zu of %zu puzzle%s, wrong answers and small boards first. %s"
                  "</p>\n<div class=\"cards\">",
                  shown, pg->faulty, plural(pg->faulty),
                  pg->summary->experiment->problem->type->view->legend);
    for (size_t i = 0; i < shown; i++) {
        start_card(pg, i);
        write_reasons(pg->out, pg->summary, pg->order[i]);
        (void)fputs("</article>\n", pg->out);
    }
    (void)fputs("</div>\n", pg->out);
}

void write_hardest(const page *pg)
{
    const size_t end =
        HDX_MIN(pg->leading_faults + HARDEST, pg->summary->experiment->instance_count);
    if (end == pg->leading_faults)
        return;
    write_heading(pg, "hardest",
                  pg->faulty ? "The hardest of the other puzzles" : "The hardest puzzles",
                  "Hardest puzzles");
    (void)fprintf(
        pg->out,
        "<p class=\"note\">By the number of solvers that hit a limit, then by the geometric "
        "mean of the others' times. %s</p>\n<div class=\"cards\">",
        pg->summary->experiment->problem->type->view->legend);
    for (size_t i = pg->leading_faults; i < end; i++) {
        start_card(pg, i);
        (void)fputs("</article>\n", pg->out);
    }
    (void)fputs("</div>\n", pg->out);
}
