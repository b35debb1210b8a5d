/* When the figures of a comparison amount to a verdict. docs/statistics.md gives the rules. */
#include "bench/stats/comparison.h"

static enum verdict_reason weigh(const comparison *c, const experiment *e)
{
    const double least_effect = e->settings.least_effect;
    const bool ahead = c->par2.ratio < 1;
    if (c->both_finished + c->only_solver + c->only_baseline == 0)
        return REASON_NO_DATA;
    if (c->both_finished + c->limited == 0 || (ahead ? c->solver_faults : c->baseline_faults) > 0)
        return REASON_FAULT;
    if (!times_are_comparable(e, c->solver, c->baseline))
        return REASON_NOT_COMPARABLE;
    if (isnan(c->par2.ratio) || sign_test(c->wins + c->ties + c->losses, 0) >= SIGNIFICANCE)
        return REASON_TOO_FEW;
    /* One instance's noise can make the totals close, though most instances tell the two apart. */
    const double lead = separation_lead(&c->par2) - 1;
    const bool typically = lead > 0 && c->par2.mostly && c->p_adjusted < SIGNIFICANCE;
    if (!typically && lead <= least_effect)
        return REASON_SMALL_EFFECT;
    if (!typically && !(c->par2_p_adjusted < SIGNIFICANCE))
        return REASON_NOT_SIGNIFICANT;
    if (c->par2.steady_lead < 1 + fmin(lead, least_effect) / 2)
        return REASON_UNSTEADY;
    const double total = c->time.total;
    const bool by_time = ahead ? total * (1 + least_effect) <= 1 : total >= 1 + least_effect;
    return by_time || (c->only_solver == c->only_baseline && c->both_finished > 0)
               ? REASON_TIME
               : REASON_COVERAGE;
}

void comparison_judge(comparison *c, const experiment *e)
{
    c->reason = weigh(c, e);
    c->verdict = VERDICT_INCONCLUSIVE;
    if (c->reason == REASON_TIME || c->reason == REASON_COVERAGE)
        c->verdict = c->par2.ratio < 1 ? VERDICT_FASTER : VERDICT_SLOWER;
    else if (c->solver_faults + c->baseline_faults > 0)
        c->reason = REASON_FAULT;
}

const char *verdict_name(verdict v)
{
    static const char *const names[] = {
        [VERDICT_INCONCLUSIVE] = "inconclusive",
        [VERDICT_FASTER] = "faster",
        [VERDICT_SLOWER] = "slower",
    };
    return names[v];
}
