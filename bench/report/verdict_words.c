/* A comparison of two solvers in words. */
#include "bench/report/findings.h"
#include "bench/report/rank_tables.h"
#include "bench/report/units.h"

enum {
    /* Pairs. With fewer, the interval is mostly its allowance for unseen instances. */
    FEWEST_TO_QUOTE_INTERVAL = 30,
};

static const char *name_of(const summary *s, size_t solver)
{
    return s->experiment->solvers[solver].name;
}

/* In whichever direction gives a factor of at least 1. */
static estimate as_factor(estimate ratio)
{
    return ratio.value < 1 ? estimate_inverse(ratio) : ratio;
}

static double factor_of(double ratio)
{
    return fmax(ratio, 1 / ratio);
}

static void say_factor(findings *found, double ratio)
{
    findings_extend(found, "%s times as %s", readable_ratio(factor_of(ratio)).text,
                    ratio < 1 ? "fast" : "slow");
}

static void say_typical(findings *found, const summary *s, const comparison *c)
{
    const estimate factor = as_factor(c->time.typical);
    say_factor(found, c->time.typical.value);
    findings_extend(found, " %s a typical %s", s->all.instances == 1 ? "in" : "on",
                    s->all.instances == 1 ? "run"
                    : c->batch > 1        ? "batch"
                                          : summary_noun(s));
    if (!isnan(factor.low) && (c->time.pairs >= FEWEST_TO_QUOTE_INTERVAL || s->all.instances == 1))
        findings_extend(found, " (95%% CI %s to %s)", readable_ratio(factor.low).text,
                        readable_ratio(factor.high).text);
}

static void say_coverage(findings *found, const summary *s, const comparison *c)
{
    findings_extend(found, "finishes %zu of %s against %zu", c->both_finished + c->only_solver,
                    counted(c->instances, summary_noun(s)).text,
                    c->both_finished + c->only_baseline);
}

static void say_faults(findings *found, const summary *s, size_t first, size_t second)
{
    const rank_entry *entries = s->all.ranking.entries;
    const size_t faulty = entries[first].status == UNRANKED_FAULT ? first : second;
    const size_t *outcomes = s->all.solvers[faulty].outcomes;
    if (entries[first].status == entries[second].status)
        findings_extend(found, "both are at fault");
    else
        findings_extend(found, "%s %s", name_of(s, faulty),
                        outcomes[RUN_WRONG] > 0   ? "gave wrong answers"
                        : outcomes[RUN_CRASH] > 0 ? "crashed"
                                                  : "is in a dispute");
}

static void say_too_few(findings *found, const summary *s, const separation *pair, bool batched)
{
    const bool by_runs = runs_can_be_units(s->experiment);
    findings_extend(found, "a test needs at least %d %s%s, and there %s %zu", FEWEST_UNITS,
                    by_runs   ? "run"
                    : batched ? "batche"
                              : summary_noun(s),
                    by_runs ? "s of each" : "s", pair->units == 1 ? "is" : "are", pair->units);
    if (by_runs && !s->experiment->problem->imported)
        findings_extend(found, "; raise --rounds");
}

void findings_say_doubt(findings *found, const summary *s, const separation *pair, size_t first,
                        size_t second)
{
    const experiment *e = s->experiment;
    switch (pair->doubt) {
    case DOUBT_NONE:
        break;
    case DOUBT_FAULT:
        say_faults(found, s, first, second);
        break;
    case DOUBT_NO_DATA:
        findings_extend(found, "neither finished any %s that both ran", summary_noun(s));
        break;
    case DOUBT_NOT_COMPARABLE:
        findings_extend(found, "they were timed on different days, which the control does not show "
                               "to be alike");
        break;
    case DOUBT_UNDIVIDED:
        findings_extend(found, "a batch's time cannot be divided among its %ss", summary_noun(s));
        break;
    case DOUBT_TOO_FEW:
        say_too_few(found, s, pair, batch_span(e, first) > 1 || batch_span(e, second) > 1);
        break;
    case DOUBT_SMALL_EFFECT:
        if (pair->lead == 0)
            findings_extend(found, "their scores are the same");
        else
            findings_extend(found, "the lead of %s is within the least effect, %g%%",
                            readable_percent(pair->lead).text, 100 * e->settings.least_effect);
        break;
    case DOUBT_LUCK:
        findings_extend(found, "a lead of %s could be the luck of a few rounds",
                        readable_percent(pair->lead).text);
        break;
    case DOUBT_CHANCE:
        findings_extend(found, "the lead of %s could be chance (p = %s, where %g is needed)",
                        name_of(s, pair->first_ahead ? first : second),
                        readable_p(pair->p_adjusted).text, SEPARATION_LEVEL);
        break;
    }
}

static void say_times(findings *found, const summary *s, const comparison *c)
{
    if (s->all.instances > 1) {
        say_factor(found, c->time.total);
        findings_extend(found, " in total%s, %s ",
                        c->both_finished < c->instances ? " where both finished" : "",
                        (c->time.total < 1) == (c->time.typical.value < 1) ? "and" : "but");
    }
    say_typical(found, s, c);
}

/* Whether the instances that both finished bear the verdict out. Otherwise it rests on coverage. */
static bool rests_on_times(const comparison *c, double least_effect)
{
    const double lead = c->verdict == VERDICT_FASTER ? 1 / c->time.total : c->time.total;
    return lead >= 1 + least_effect || (c->only_solver == c->only_baseline && c->both_finished > 0);
}

/* Whatever would make the first sentence a half-truth. */
static void say_caveats(findings *found, const summary *s, const comparison *c, bool by_times)
{
    const experiment *e = s->experiment;
    const bool decided = c->verdict != VERDICT_INCONCLUSIVE;
    if ((decided ? !by_times : c->par2.doubt >= DOUBT_TOO_FEW) && c->time.total > 0 &&
        fmax(factor_of(c->time.typical.value), factor_of(c->time.total)) >=
            1 + e->settings.least_effect) {
        findings_extend(found, " It is ");
        say_times(found, s, c);
        findings_extend(found, ".");
    }
    if ((!decided || by_times) && c->only_solver != c->only_baseline) {
        findings_extend(found, " It ");
        say_coverage(found, s, c);
        findings_extend(found, ".");
    }
    const uint32_t ours = e->solvers[c->solver].batch, theirs = e->solvers[c->baseline].batch;
    if (c->both_finished + c->limited > 0 && c->par2.doubt != DOUBT_FAULT &&
        (ours > 0) != (theirs > 0))
        findings_extend(found, " Only the times of %s include process start-up.",
                        name_of(s, ours > 0 ? c->solver : c->baseline));
}

void findings_add_verdict(findings *found, const summary *s, const comparison *c)
{
    const bool decided = c->verdict != VERDICT_INCONCLUSIVE;
    const bool by_times = rests_on_times(c, s->experiment->settings.least_effect);
    findings_add(found, FINDING_VERDICT, "%s", decided ? "" : "No verdict on ");
    findings_name_solver(found, s, c->solver);
    if (decided)
        findings_extend(found, " is %s than ", verdict_name(c->verdict));
    else
        findings_extend(found, " against ");
    findings_name_solver(found, s, c->baseline);
    findings_extend(found, "%s%s",
                    decided                                ? scope_words(s).text
                    : s->scale.metric != s->measured.clock ? " by time"
                                                           : "",
                    decided && !by_times ? " by coverage: within the limits it " : ": ");
    if (!decided)
        findings_say_doubt(found, s, &c->par2, c->solver, c->baseline);
    else if (by_times)
        say_times(found, s, c);
    else
        say_coverage(found, s, c);
    findings_extend(found, ".");
    say_caveats(found, s, c, by_times);
}
