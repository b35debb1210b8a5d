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

/* How far one side leads in the puzzles that only one finished. */
typedef struct {
    verdict direction;
    bool significant;
    bool large;
} coverage_lead;

static coverage_lead lead_of(size_t gained, size_t lost, size_t count, double least_effect)
{
    return (coverage_lead){leader(gained, lost), sign_test(gained, lost) < SIGNIFICANCE,
                           fabs((double)gained - (double)lost) >= least_effect * (double)count};
}

static bool contradicts(coverage_lead lead, verdict claimed)
{
    return opposite(lead.direction, claimed) && (lead.significant || lead.large);
}

/* Once the sign test is significant: whether the other figures bear its winner out. */
static enum verdict_reason weigh_effects(const comparison *c, size_t units, double least_effect)
{
    const verdict claimed = leader(c->wins, c->losses);
    const verdict typical = ratio_verdict(c->time.typical, least_effect);
    const coverage_lead limits = lead_of(c->limit_wins, c->limit_losses, units, least_effect);
    /* The ratios leave out the very puzzles on which a solver did worst. */
    if (contradicts(limits, claimed) ||
        contradicts(lead_of(c->only_solver, c->only_baseline, c->puzzles, least_effect), claimed) ||
        opposite(typical, claimed) || opposite(ratio_verdict(c->time.total, least_effect), claimed))
        return REASON_MIXED;
    if (typical == claimed && !rounds_disagree(c, claimed, least_effect))
        return REASON_TIME;
    if (limits.significant && limits.large)
        return REASON_COVERAGE;
    if (typical == claimed)
        return REASON_UNSTEADY;
    const double ratio = c->time.typical.value;
    if (fmax(ratio, 1 / ratio) < 1 + least_effect)
        return REASON_SMALL_EFFECT;
    return (ratio < 1) == (claimed == VERDICT_FASTER) ? REASON_UNCERTAIN : REASON_MIXED;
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
    if ((c->wins > c->losses ? c->solver_wrong : c->baseline_wrong) > 0)
        return REASON_FAULT;
    return weigh_effects(c, units, least_effect);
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
