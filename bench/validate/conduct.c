#include "bench/validate/conduct.h"

bool stop_convicts(hdx_stop stop, double promise, bool demands_answer)
{
    if (hdx_stop_is_fault(stop))
        return true;
    const bool may_give_up = stop == HDX_STOP_GAVE_UP && promise == HDX_PROMISE_LEGAL;
    return demands_answer && !hdx_stop_is_answer(stop) && stop != HDX_STOP_EXPANSION_LIMIT &&
           !may_give_up;
}

bool claim_contradicts(const problem *p, const claim *earlier, const run_result *later)
{
    const bool both_right =
        p->goal == GOAL_EQUAL && earlier->upper != NO_SOLUTION && later->upper != NO_SOLUTION;
    return earlier->promise == HDX_PROMISE_EXACT && !both_right &&
           costs_differ(p, earlier->answer, later->answer);
}

bool answers_break_relation(const problem *p, cost_relation relation, double answer, double changed)
{
    if (relation == COST_DOES_NOT_RISE)
        return cost_exceeds(p, changed, answer);
    return costs_differ(p, answer, relation == COST_FALLS_BY_ONE ? changed + 1 : changed);
}
