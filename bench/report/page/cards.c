/* Instances shown beside each solver's result: those that went wrong, and the hardest. */
#include "bench/report/page/sections.h"
#include "bench/report/plots/sample.h"
#include "bench/report/units.h"
#include "bench/support/escape.h"
#include "support/array.h"

enum {
    HARDEST = 6,
    MOST_FAULTY = 12,
};

static void write_result(FILE *out, const summary *s, size_t instance, size_t solver, bool nodes)
{
    const problem *p = s->experiment->problem;
    const trial *t = experiment_trial(s->experiment, instance, solver);
    const remark_info remark = remarks[remark_on(s, instance, solver)];
    (void)fprintf(out, "<tr%s><td class=\"words\">", remark.fault ? " class=\"bad\"" : "");
    write_solver(out, s, solver);
    (void)fputs("</td>", out);
    if (p->has_answers)
        write_element(out, "td",
                      t->checker_failed ? remarks[REMARK_CHECKER_FAILED].words
                                        : answer_text(p, shown_answer(t)).text);
    (void)fputs("<td>", out);
    if (trial_finished(t))
        write_figure_text(out, readable_seconds(summary_seconds(s, instance, solver)).text);
    else if (trial_started(t))
        (void)fputs(*remark.words ? remark.words : run_outcome_name(t->outcome), out);
    else
        (void)fputs(NOT_RUN, out);
    (void)fputs("</td>", out);
    if (nodes)
        write_element(
            out, "td",
            readable_count(summary_figure(s, instance, solver, HDX_METRIC_EXPANDED)).text);
    (void)fputs("</tr>\n", out);
}

static void write_reasons(const page *pg, size_t instance)
{
    FILE *out = pg->out;
    const experiment *e = pg->summary->experiment;
    for (size_t link = pg->first_fault[instance]; link; link = pg->next_fault[link - 1]) {
        const fault_record *fault = &e->faults[link - 1];
        (void)fputs("<p>", out);
        write_solver(out, pg->summary, fault->solver);
        (void)fprintf(out, " (%s): ", fault_kind_name(fault->kind));
        write_element(out, "span", fault->reason);
        (void)fputs("</p>\n", out);
        if (fault->command)
            write_element(out, "pre", fault->command);
    }
    for (size_t solver = 0; solver < e->solver_count; solver++) {
        if (!experiment_trial(e, instance, solver)->checker_failed)
            continue;
        const run_record run = telling_run(e, instance, solver);
        (void)fputs("<p>On the answer of ", out);
        write_solver(out, pg->summary, solver);
        (void)fputs(", ", out);
        write_element(out, "span", result_reason(&run.result));
        (void)fputs("</p>\n", out);
    }
}

static void write_card(const page *pg, size_t place)
{
    FILE *out = pg->out;
    const summary *s = pg->summary;
    const problem *p = s->experiment->problem;
    const size_t index = pg->order[place];
    instance_buffer unpacked;
    const instance_data *instance = experiment_instance(s->experiment, index, &unpacked);
    instance_name_buffer buffer;
    (void)fputs("<article><header>", out);
    write_element(out, "h3", experiment_instance_name(s->experiment, index, &buffer));
    (void)fprintf(out, "<button class=\"tool\" data-instance=\"%zu\">Open</button></header>",
                  place);
    (void)fputs("<p class=\"note\">", out);
    p->type->view->write_caption(out, instance);
    (void)fputs("</p>\n<div class=\"beside\">", out);
    p->type->view->write_picture(out, instance);
    const bool nodes = any_has_metric(s, HDX_METRIC_EXPANDED);
    (void)fputs("<div class=\"scroll\"><table><thead><tr><th class=\"words\">Solver</th>", out);
    if (p->has_answers)
        write_element(out, "th", answer_heading(p));
    (void)fprintf(out, "<th>Time</th>%s</tr></thead><tbody>\n", nodes ? "<th>Nodes</th>" : "");
    for (size_t solver = 0; solver < s->experiment->solver_count; solver++)
        write_result(out, s, index, solver, nodes);
    (void)fputs("</tbody></table></div></div>\n", out);
    write_reasons(pg, index);
    (void)fputs("</article>\n", out);
}

/* It ends the note that the caller has begun. */
static void write_cards(const page *pg, size_t first, size_t count)
{
    const problem *p = pg->summary->experiment->problem;
    (void)fprintf(pg->out, " %s</p>\n<div class=\"cards\">",
                  p->imported ? "" : p->type->view->legend);
    for (size_t place = first; place < first + count; place++)
        write_card(pg, place);
    (void)fputs("</div>\n", pg->out);
}

void write_faults(const page *pg)
{
    const char *noun = summary_noun(pg->summary);
    const size_t faulty = HDX_MIN(pg->faulty, MOST_FAULTY);
    if (faulty > 0) {
        write_heading(pg, "faults", "Wrong answers, disagreements and crashes", "Faults");
        (void)fprintf(pg->out,
                      "<p class=\"note\">%zu of %zu %s%s, wrong answers and small %ss first.",
                      faulty, pg->faulty, noun, plural(pg->faulty), noun);
        write_cards(pg, 0, faulty);
    }
    if (pg->leading > pg->faulty) {
        const size_t unchecked = HDX_MIN(pg->leading - pg->faulty, MOST_FAULTY);
        write_heading(pg, "unchecked", "Where the checker failed", "Checker failures");
        (void)fprintf(pg->out,
                      "<p class=\"note\">%zu of %zu %s%s. A failure of the checker says nothing "
                      "of the solver, whose answer may be right or wrong.",
                      unchecked, pg->unchecked, noun, plural(pg->unchecked));
        write_cards(pg, pg->faulty, unchecked);
    }
}

void write_hardest(const page *pg)
{
    const size_t count = HDX_MIN(HARDEST, pg->summary->experiment->instance_count - pg->leading);
    if (count == 0)
        return;
    char title[64];
    (void)snprintf(title, sizeof title, "The hardest %s%ss", pg->leading ? "of the other " : "",
                   summary_noun(pg->summary));
    write_heading(pg, "hardest", title, "Hardest");
    (void)fputs("<p class=\"note\">By the number of solvers that hit a limit, then by the "
                "geometric mean of the others' times.",
                pg->out);
    write_cards(pg, pg->leading, count);
}
