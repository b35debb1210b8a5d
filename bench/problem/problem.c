#include "bench/problem/problem.h"

#include <stdlib.h>

#include "support/error.h"

const problem *problem_retain(const problem *p)
{
    if (p->references > 0)
        ((problem *)p)->references++;
    return p;
}

void problem_release(const problem *p)
{
    if (p && p->references > 0 && --((problem *)p)->references == 0)
        p->type->free((problem *)p);
}

bool problem_same(const problem *a, const problem *b, hdx_error *why)
{
    if (a->type != b->type)
        return HDX_FAIL(why, "the problem is %s, not %s", a->name, b->name);
    return !a->type->same || a->type->same(a, b, why);
}

bool problem_check_runnable(const problem *p, const char *results, hdx_error *error)
{
    return !p->imported || HDX_FAIL(error,
                                    "%s holds imported runs, which have only the names of their "
                                    "instances and solvers, so nothing can be run from it",
                                    results);
}

hdx_metric_info problem_metric(const problem *p, hdx_metric metric)
{
    if (metric < HDX_METRIC_COUNT)
        return hdx_metrics[metric];
    return (hdx_metric_info){p->metrics[metric - HDX_METRIC_COUNT], HDX_UNIT_COUNT, HDX_COMBINE_SUM,
                             p->imported ? "Imported" : "Read from the output"};
}

bool cost_exceeds(const problem *p, double cost, double other)
{
    return cost > other && (isinf(cost - other) || (cost == floor(cost) && other == floor(other)) ||
                            cost - other > p->tolerance * fmax(fabs(cost), fabs(other)));
}

number_text exact_number(double number)
{
    number_text made;
    int digits = 15;
    do
        (void)snprintf(made.text, sizeof made.text, "%.*g", digits++, number);
    while (digits <= 17 && strtod(made.text, NULL) != number);
    return made;
}

number_text cost_text(const problem *p, double cost)
{
    const char *words = isnan(cost) || cost == NO_BOUND ? "nothing"
                        : cost == NO_SOLUTION           ? p->unsolvable
                        : answer_is_digest(cost)        ? "a text"
                                                        : p->solvable;
    if (!words)
        return exact_number(cost_as_value(p, cost));
    number_text made;
    (void)snprintf(made.text, sizeof made.text, "%s", words);
    return made;
}

void problem_check_run(const problem *p, const instance_data *instance, run_result *run,
                       hdx_error *why)
{
    if (!run->solution)
        return;
    hdx_error cause;
    const double claimed = isnan(run->answer) ? run->upper : run->answer;
    const double stated = p->type->check_solution(NULL, run->solution, &cause);
    if (stated != claimed || stated != run->upper)
        HDX_FAIL(&cause, "gave %s moves", cost_text(p, stated).text);
    else if (p->type->check_solution(instance, run->solution, &cause) != NO_SOLUTION)
        return;
    HDX_FAIL(why, "%s %s, but %.200s", isnan(run->answer) ? "reported a solution of" : "answered",
             cost_text(p, claimed).text, cause.message);
    run->stop = HDX_STOP_ILLEGAL_MOVES;
    run->reason = why->message;
    run->lower = NO_BOUND;
    run->upper = NO_SOLUTION;
    run->solution = NULL;
}
