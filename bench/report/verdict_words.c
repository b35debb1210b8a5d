/* A comparison in one sentence. */
#include "bench/report/findings.h"
#include "bench/report/table.h"
#include "bench/report/units.h"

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

static void say_typical(findings *found, const comparison *c)
{
    const estimate factor = as_factor(c->time.typical);
    say_factor(found, c->time.typical.value);
    findings_extend(found, " on a typical %s", c->batch > 1 ? "batch" : "puzzle");
    if (!isnan(factor.low))
        findings_extend(found, " (95%% CI %s to %s)", readable_ratio(factor.low).text,
                        readable_ratio(factor.high).text);
}

static void say_coverage(findings *found, const comparison *c)
{
    findings_extend(found, "finishes %zu of %zu puzzle%s against %zu",
                    c->both_finished + c->only_solver, c->instances, plural(c->instances),
                    c->both_finished + c->only_baseline);
}

static void say_faults(findings *found, const summary *s, const comparison *c)
{
    const size_t faulty = c->solver_faults > 0 ? c->solver : c->baseline;
    if (c->solver_faults > 0 && c->baseline_faults > 0)
        findings_extend(found, "both are at fault");
    else
        findings_extend(found, "%s %s", name_of(s, faulty),
                        s->all.solvers[faulty].outcomes[RUN_WRONG] > 0 ? "gave wrong answers"
                                                                       : "crashed");
}

static void say_why_not(findings *found, const summary *s, const comparison *c)
{
    switch (c->reason) {
    case REASON_NO_DATA:
        findings_extend(found, c->instances == 0 ? "no puzzle was run by both"
                                                 : "neither finished a puzzle that both ran");
        break;
    case REASON_FAULT:
        say_faults(found, s, c);
        break;
    case REASON_NOT_COMPARABLE:
        findings_extend(found, "they were timed on different days, which the control does not show "
                               "to be alike");
        break;
    case REASON_TOO_FEW:
        if (isnan(c->par2.ratio)) {
            findings_extend(found, "a batch's time cannot be divided among its puzzles");
            break;
        }
        findings_extend(found, "a test needs at least 6 %s, and there %s %zu",
                        c->batch > 1 ? "batches" : "puzzles",
                        c->wins + c->ties + c->losses == 1 ? "is" : "are",
                        c->wins + c->ties + c->losses);
        break;
    case REASON_NOT_SIGNIFICANT:
        findings_extend(found, "the lead of %s in PAR2 could be chance (adjusted p %s)",
                        name_of(s, c->par2.ratio < 1 ? c->solver : c->baseline),
                        readable_p(c->par2_p_adjusted).text);
        break;
    case REASON_SMALL_EFFECT:
        if (c->wins + c->losses == 0)
            findings_extend(found, "they tie throughout");
        else
            findings_extend(found, "their total times differ by less than the least effect of %g%%",
                            100 * s->experiment->settings.least_effect);
        break;
    default:
        findings_extend(found, "the rounds disagree");
    }
}

static void say_times(findings *found, const comparison *c)
{
    say_factor(found, c->time.total);
    findings_extend(found, " in total%s, %s ",
                    c->both_finished < c->instances ? " where both finished" : "",
                    (c->time.total < 1) == (c->time.typical.value < 1) ? "and" : "but");
    say_typical(found, c);
}

/* Whatever would make the sentence so far a half-truth. */
static void say_caveats(findings *found, const summary *s, const comparison *c)
{
    const experiment *e = s->experiment;
    const double least = 1 + e->settings.least_effect;
    const bool weighed = c->reason == REASON_COVERAGE || c->reason >= REASON_NOT_SIGNIFICANT;
    if (weighed && c->time.total > 0 &&
        fmax(factor_of(c->time.typical.value), factor_of(c->time.total)) >= least) {
        findings_extend(found, "; it is ");
        say_times(found, c);
    }
    if (c->reason != REASON_COVERAGE && c->only_solver != c->only_baseline) {
        findings_extend(found, "; it ");
        say_coverage(found, c);
    }
    const uint32_t ours = e->solvers[c->solver].batch, theirs = e->solvers[c->baseline].batch;
    if (c->both_finished + c->limited > 0 && c->reason != REASON_FAULT &&
        (ours > 0) != (theirs > 0))
        findings_extend(found, "; only the times of %s include process start-up",
                        name_of(s, ours > 0 ? c->solver : c->baseline));
}

void findings_add_verdict(findings *found, const summary *s, const comparison *c)
{
    const bool decided = c->verdict != VERDICT_INCONCLUSIVE;
    findings_add(found, FINDING_VERDICT, "%s", decided ? "" : "No verdict on ");
    findings_name_solver(found, s, c->solver);
    if (decided)
        findings_extend(found, " is %s than ", verdict_name(c->verdict));
    else
        findings_extend(found, " against ");
    findings_name_solver(found, s, c->baseline);
    findings_extend(found,
                    c->reason == REASON_COVERAGE ? " by coverage: within the limits it " : ": ");
    if (!decided)
        say_why_not(found, s, c);
    else if (c->reason == REASON_TIME)
        say_times(found, c);
    else
        say_coverage(found, c);
    say_caveats(found, s, c);
    findings_extend(found, ".");
}
