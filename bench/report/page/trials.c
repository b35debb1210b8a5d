/* How the page words one solver's result on one instance, in its cards and in its script alike. */
#include <inttypes.h>

#include "bench/report/page/sections.h"
#include "bench/support/escape.h"

const remark_info remarks[REMARK_COUNT] = {
    [REMARK_NONE] = {"", false},
    [REMARK_AT_FAULT] = {"", true}, /* its outcome says how */
    [REMARK_DISPUTED] = {"disputed", true},
    [REMARK_CHECKER_FAILED] = {"checker failed", false},
    [REMARK_GAVE_UP] = {"gave up", false},
};

trial_remark remark_on(const summary *s, size_t instance, size_t solver)
{
    const trial *t = experiment_trial(s->experiment, instance, solver);
    if (outcome_is_fault(s->experiment, t->outcome))
        return REMARK_AT_FAULT;
    if (t->faults)
        return REMARK_DISPUTED;
    if (t->checker_failed)
        return REMARK_CHECKER_FAILED;
    return measured_gave_up(&s->measured, instance, solver) ? REMARK_GAVE_UP : REMARK_NONE;
}

double shown_answer(const trial *t)
{
    return !isnan(t->answer) ? t->answer : t->upper != NO_SOLUTION ? t->upper : NO_ANSWER;
}

const char *answer_heading(const problem *p)
{
    return p->counts_moves ? "Moves" : "Answer";
}

static bool is_number(const problem *p, double cost)
{
    return isfinite(cost) && !answer_is_digest(cost) && !p->solvable;
}

number_text answer_text(const problem *p, double cost)
{
    number_text made = {"-"};
    if (isnan(cost) || cost == NO_BOUND)
        return made;
    if (cost == NO_SOLUTION && p->counts_moves)
        return (number_text){"none"};
    if (!answer_is_digest(cost))
        return cost_text(p, cost);
    /* Enough of its digest to show which texts differ. */
    (void)snprintf(made.text, sizeof made.text, "text %08" PRIx32, (uint32_t)hash_of_answer(cost));
    return made;
}

void write_answer_value(FILE *out, const problem *p, double cost)
{
    if (isnan(cost) || cost == NO_BOUND)
        (void)fputs("null", out);
    else if (is_number(p, cost))
        (void)fputs(answer_text(p, cost).text, out);
    else
        escape_script(out, answer_text(p, cost).text);
}

run_record telling_run(const experiment *e, size_t instance, size_t solver)
{
    const trial *t = experiment_trial(e, instance, solver);
    const run_record last = experiment_run(e, experiment_last_run(e, instance, solver) - 1);
    run_record run = last;
    while (t->checker_failed && !run.result.checker_failed && run.previous)
        run = experiment_run(e, run.previous - 1);
    return run.result.checker_failed ? run : last;
}
