/* When the figures of a comparison amount to a verdict. docs/statistics.md gives the rules. */
#include "bench/stats/comparison.h"

verdict ratio_verdict(estimate ratio, double least_effect)
{
    if (ratio.high < 1 && ratio.value * (1 + least_effect) <= 1)
        return VERDICT_FASTER;
    return ratio.low > 1 && ratio.value >= 1 + least_effect ? VERDICT_SLOWER : VERDICT_INCONCLUSIVE;
}

static verdict leader(size_t wins, size_t losses)
{
    if (wins == losses)
        return VERDICT_INCONCLUSIVE;
    return wins > losses ? VERDICT_FASTER : VERDICT_SLOWER;
}

static bool opposite(verdict a, verdict b)
{
    return a != b && a != VERDICT_INCONCLUSIVE && b != VERDICT_INCONCLUSIVE;
}

/* A worker's luck with its memory and its processor moves all of its puzzles together, which no
 * test on puzzles can see. Each round has fresh workers, so a real difference recurs in them. */
static bool rounds_disagree(const comparison *c, verdict claimed, double least_effect)
{
    const double margin = 1 + least_effect / 2;
    return claimed == VERDICT_FASTER ? c->round_high * margin > 1 : c->round_low < margin;
}

static enum verdict_reason weigh(const comparison *c, double least_effect)
{
    const size_t units = c->wins + c->ties + c->losses;
    if (c->both_finished + c->only_solver + c->only_baseline == 0)
        return REASON_NO_DATA;
    if (c->both_finished + c->limit_wins + c->limit_losses == 0)
        return REASON_FAULT;
    if (sign_test(units, 0) >= SIGNIFICANCE)
        return REASON_TOO_FEW;
    if (!(c->p_adjusted < SIGNIFICANCE))
        return REASON_NOT_SIGNIFICANT;

    const verdict by_signs = leader(c->wins, c->losses);
    const verdict by_time = ratio_verdict(c->time.typical, least_effect);
    const verdict by_limits = leader(c->limit_wins, c->limit_losses);
    const bool limits_significant = sign_test(c->limit_wins, c->limit_losses) < SIGNIFICANCE;
    const bool limits_large =
        fabs((double)c->limit_wins - (double)c->limit_losses) >= least_effect * (double)units;
    /* The ratios leave out the very puzzles on which a solver was slowest. */
    if (opposite(by_signs, by_time) ||
        (opposite(by_signs, by_limits) && (limits_significant || limits_large)))
        return REASON_MIXED;
    const bool by_coverage = limits_significant && limits_large;
    const bool steady = !rounds_disagree(c, by_signs, least_effect);
    if (by_time == by_signs && !steady && !by_coverage)
        return REASON_UNSTEADY;
    if (by_time == VERDICT_INCONCLUSIVE && !by_coverage) {
        const double ratio = c->time.typical.value;
        if (fmax(ratio, 1 / ratio) < 1 + least_effect)
            return REASON_SMALL_EFFECT;
        return (ratio < 1) == (by_signs == VERDICT_FASTER) ? REASON_UNCERTAIN : REASON_MIXED;
    }
    if ((by_signs == VERDICT_FASTER ? c->solver_wrong : c->baseline_wrong) > 0)
        return REASON_FAULT;
    return by_time == by_signs && steady ? REASON_TIME : REASON_COVERAGE;
}

void comparison_judge(comparison *c, double least_effect)
{
    c->reason = weigh(c, least_effect);
    c->verdict = VERDICT_INCONCLUSIVE;
    if (c->reason == REASON_TIME || c->reason == REASON_COVERAGE)
        c->verdict = leader(c->wins, c->losses);
    else if (c->solver_wrong + c->baseline_wrong > 0)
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
