#include "bench/gate/words.h"

#include "bench/gate/pair.h"
#include "bench/support/plural.h"
#include "support/array.h"

/* What is not seen in n runs has a chance under 3 / n, at 95% confidence. */
#define RULE_OF_THREE 3

static const char *const clock_names[CLOCK_COUNT] = {"CPU time", "elapsed time"};

readable readable_change(double ratio)
{
    readable made = {"-"};
    const double percent = 100 * (ratio - 1);
    if (ratio >= 10 && isfinite(ratio))
        (void)snprintf(made.text, sizeof made.text, "%.40s times", readable_ratio(ratio).text);
    else if (isfinite(ratio))
        (void)snprintf(made.text, sizeof made.text, "%+.*f%%", fabs(percent) < 10 ? 2 : 1, percent);
    return made;
}

static void add_change(findings *lines, const char *what, estimate ratio, bool is_interval)
{
    if (!isfinite(ratio.value))
        return;
    findings_add(lines, FINDING_VERDICT, "%s: %s", what, readable_change(ratio.value).text);
    if (is_interval && (isnan(ratio.low) || isnan(ratio.high)))
        findings_extend(lines, ", from too few pairs for an interval");
    else if (is_interval || ratio.low < ratio.high)
        findings_extend(lines, " (%s %s to %s)", is_interval ? "99% interval" : "seen from",
                        readable_change(ratio.low).text, readable_change(ratio.high).text);
    findings_extend(lines, ".");
}

void describe_figures(findings *lines, const gate *g)
{
    if (g->settings.metric.measure != GATE_TIME && isfinite(g->ratio.value)) {
        hdx_error what;
        HDX_FAIL(&what, "Change in %s%s%s", g->settings.metric.name,
                 g->counter ? ", counted with " : "", g->counter ? g->counter : "");
        add_change(lines, what.message, g->ratio, false);
    }
    add_change(lines, "CPU time, with outliers clipped", g->clocks[BY_CPU], true);
    add_change(lines, "Elapsed time, with outliers clipped", g->clocks[BY_ELAPSED], true);
}

static void describe_taken_off(findings *lines, const gate *g)
{
    const gate_measure measure = g->settings.metric.measure;
    const double *amounts = g->taken_off;
    if (g->pairs == 0 || measure == GATE_REPORTED)
        return;
    if (amounts[SIDE_OLD] == 0)
        findings_add(lines, FINDING_NOTE, "Nothing was taken off for start-up.");
    else if (measure == GATE_TIME)
        findings_add(lines, FINDING_NOTE,
                     "Taken off both builds in the clipped times: %s of start-up for each process.",
                     readable_seconds(amounts[SIDE_OLD]).text);
    else
        findings_add(lines, FINDING_NOTE,
                     "Taken off in that change: the %s and %s instructions that OLD and NEW need "
                     "to start and read.",
                     readable_count(amounts[SIDE_OLD]).text,
                     readable_count(amounts[SIDE_NEW]).text);
}

static void describe_runs(findings *lines, const gate *g)
{
    const char *noun = workload_noun(g->work);
    const size_t pairs = g->block_totals.pairs + g->whole.totals.pairs;
    size_t most = 1;
    for (const gate_block *block = g->blocks; block < g->blocks + g->block_count; block++)
        most = HDX_MAX(most, block->count);
    findings_add(lines, FINDING_NOTE, "Both builds finished %zu %s%s%s, and %s.", g->compared, noun,
                 plural(g->compared), g->work->picked ? " that the gate picked" : "",
                 g->work->problem->has_answers ? "no answer is refuted" : "no output is checked");
    findings_extend(lines, " The gate timed %zu pair%s of runs on one CPU, and took %s.", pairs,
                    plural(pairs), readable_seconds(g->seconds).text);
    if (gate_both_are(g, KIND_PLUGIN))
        findings_extend(lines, " Loading a plug-in is not timed.");
    else if (g->work->problem->type->takes_batches && g->whole.totals.pairs == 0 &&
             HDX_MIN(most, g->batch) < g->compared)
        findings_extend(lines, " No process was given more than %zu of the %ss.",
                        HDX_MIN(most, g->batch), noun);
    /* The bound must not lie below the totals that are printed beside it. */
    const plain_totals plain = gate_plain_totals(g);
    const estimate shown = totals_ratio(&plain, BY_CPU);
    const double of_blocks = totals_ratio(&g->block_totals, BY_CPU).high;
    const double bound = fmax(of_blocks, fmax(shown.value, shown.high));
    if (g->verdict == GATE_PASSED && isfinite(of_blocks))
        findings_add(lines, FINDING_NOTE,
                     "With the stalls that were seen, the change in CPU time is at most %s.",
                     readable_change(bound).text);
    if (g->verdict == GATE_PASSED && pairs / RULE_OF_THREE > 1)
        findings_add(lines, FINDING_NOTE,
                     "A stall that is rarer than 1 run in %zu could have been missed.",
                     pairs / RULE_OF_THREE);
    else if (g->verdict == GATE_PASSED)
        findings_add(lines, FINDING_NOTE,
                     "With so few runs, even a frequent stall could have been missed.");
}

static void describe_left_out(findings *lines, const gate *g)
{
    const char *noun = workload_noun(g->work);
    size_t left_out = 0;
    for (size_t i = 0; i < g->work->count; i++)
        left_out += g->instances[i].left_out;
    const size_t accounted = g->unfit + g->unfinished[SIDE_NEW];
    if (g->unfit > 0)
        findings_add(lines, FINDING_NOTE,
                     "Left out: %zu %s%s that the judges' formats cannot hold.", g->unfit, noun,
                     plural(g->unfit));
    if (left_out > accounted)
        findings_add(lines, FINDING_NOTE,
                     "Left out: %zu %s%s that OLD does not finish within the limits.",
                     left_out - accounted, noun, plural(left_out - accounted));
    if (g->limit_hits[SIDE_OLD] + g->limit_hits[SIDE_NEW] > 0)
        findings_add(lines, FINDING_NOTE,
                     "Runs that hit a limit, but finished when they were made again: %zu of OLD "
                     "and %zu of NEW.",
                     g->limit_hits[SIDE_OLD], g->limit_hits[SIDE_NEW]);
}

/* An inexact build can buy time with worse answers. */
static void describe_quality(findings *lines, const gate *g)
{
    const problem *p = g->work->problem;
    size_t worse = 0, better = 0;
    for (size_t i = 0; i < g->work->count && p->goal != GOAL_EQUAL; i++) {
        const claim *claims = g->instances[i].claims;
        worse += cost_exceeds(p, claims[SIDE_NEW].answer, claims[SIDE_OLD].answer);
        better += cost_exceeds(p, claims[SIDE_OLD].answer, claims[SIDE_NEW].answer);
    }
    if (worse + better > 0)
        findings_add(lines, FINDING_NOTE,
                     "The verdict does not weigh the quality of answers. That of NEW is worse on "
                     "%zu %s%s, and better on %zu.",
                     worse, workload_noun(g->work), plural(worse), better);
}

void describe_scope(findings *lines, const gate *g)
{
    if (g->verdict != GATE_FAULT) {
        describe_taken_off(lines, g);
        if (gate_count_is_incomplete(g))
            findings_add(lines, FINDING_NOTE,
                         "Both builds call exec or fork, where Valgrind loses or repeats a count. "
                         "So NEW passes only if it also passes by time, at %g%%.",
                         100 * gate_timed_threshold(g));
        describe_runs(lines, g);
        describe_left_out(lines, g);
        describe_quality(lines, g);
    }
    if (g->verdict == GATE_PASSED && g->clocks[BY_ELAPSED].high > 1 + gate_timed_threshold(g))
        findings_add(lines, FINDING_NOTE,
                     "The machine is busy, so longer waits are ruled out only as far as the "
                     "interval of the elapsed time goes.");
    for (size_t i = 0; i < g->found.count; i++)
        findings_add(lines, g->found.items[i].kind, "%s", g->found.items[i].text);
}

static void append_totals(hdx_error *words, const gate *g)
{
    const plain_totals plain = gate_plain_totals(g);
    hdx_error_append(words, "the plain total of %s%s changed by %s", clock_names[g->ground_clock],
                     g->ground == GROUND_WHOLE_RUNS ? " for the whole set in one process" : "",
                     readable_change(pair_ratio(&plain.sums, g->ground_clock)).text);
}

static void describe_regression(hdx_error *words, const gate *g)
{
    const char *metric = g->settings.metric.name;
    const bool by_time = g->settings.metric.measure == GATE_TIME;
    switch (g->ground) {
    case GROUND_LOST:
        hdx_error_append(words, "NEW does not finish what OLD does.");
        break;
    case GROUND_LIMITS:
        hdx_error_append(words, "NEW hits a limit more often than OLD does.");
        break;
    case GROUND_TOTALS:
    case GROUND_WHOLE_RUNS:
        hdx_error_append(words, "Whatever the %s, ",
                         by_time ? "clipped times show" : "count shows");
        append_totals(words, g);
        hdx_error_append(words, ".");
        break;
    case GROUND_WHOLE_COUNTS:
        hdx_error_append(
            words, "NEW needs more to start: whole runs changed by %s in instructions.",
            readable_change(g->counts[SIDE_NEW].whole / g->counts[SIDE_OLD].whole).text);
        break;
    case GROUND_CLOCK:
        hdx_error_append(words, "NEW is slower by %s: %s.", clock_names[g->ground_clock],
                         readable_change(g->clocks[g->ground_clock].value).text);
        break;
    default:
        if (isinf(g->ratio.value))
            hdx_error_append(words, "NEW counts %s %s where OLD counts none.",
                             readable_count(g->totals[SIDE_NEW]).text, metric);
        else
            hdx_error_append(words, "NEW is slower by %s: %s.", metric,
                             readable_change(g->ratio.value).text);
    }
}

static void describe_doubt(hdx_error *words, const gate *g)
{
    const char *noun = workload_noun(g->work);
    switch (g->ground) {
    case GROUND_NOTHING:
        hdx_error_append(words, "no %s was finished by both builds.", noun);
        break;
    case GROUND_UNCHECKED:
        hdx_error_append(words, "time ran out after %zu of the %zu %ss; give it more --seconds.",
                         g->checked, g->work->count, noun);
        break;
    case GROUND_TOTALS:
    case GROUND_WHOLE_RUNS:
        append_totals(words, g);
        hdx_error_append(words, ". Stalls of NEW or of the machine may be the cause; give it more "
                                "--seconds.");
        break;
    case GROUND_LIMITS:
        hdx_error_append(words, "runs hit a limit now and then, which hides how long they take; "
                                "give it more --seconds.");
        break;
    case GROUND_UNREPEATED:
        hdx_error_append(words,
                         "the count changed by %s, but there was no time to repeat it; give it "
                         "more --seconds.",
                         readable_change(g->ratio.value).text);
        break;
    case GROUND_UNSTEADY:
        hdx_error_append(words, "the counts vary too much; gate on time instead.");
        break;
    case GROUND_MEAN_COUNTS:
        hdx_error_append(words,
                         "the count varies with the seed or from run to run, and its mean over all "
                         "the runs changed by %s; gate on time instead.",
                         readable_change(gate_mean_count_ratio(g)).text);
        break;
    case GROUND_TOO_LITTLE:
        hdx_error_append(words, "NEW does more, but the plug-ins' work is too little to tell from "
                                "reading the puzzles; give harder ones, or gate on time.");
        break;
    default:
        hdx_error_append(words, "%g s were not enough; give it more --seconds%s.",
                         g->settings.seconds,
                         isnan(g->clocks[BY_CPU].low) ? "" : ", or a wider --threshold");
    }
}

static void describe_pass(hdx_error *words, const gate *g)
{
    const double threshold = g->settings.rule.threshold;
    const bool by_time = g->settings.metric.measure == GATE_TIME;
    const bool by_cpu = by_time && g->clocks[BY_ELAPSED].high > 1 + threshold;
    const char *metric = by_cpu ? clock_names[BY_CPU] : g->settings.metric.name;
    hdx_error_append(words, "on %zu %s%s, ", g->compared, workload_noun(g->work),
                     plural(g->compared));
    if (!by_time && g->ratio.high > 1 + threshold)
        hdx_error_append(words, "any growth in %s is too small to count.", metric);
    else if (threshold > 0)
        hdx_error_append(words, "any growth in %s is under %g%%%s.", metric, 100 * threshold,
                         by_time ? ", apart from outliers" : "");
    else
        hdx_error_append(words, "there is no growth in %s.", metric);

    const plain_totals plain = gate_plain_totals(g);
    const double ratio = fmax(pair_ratio(&plain.sums, BY_CPU), pair_ratio(&plain.sums, BY_ELAPSED));
    const double margin =
        by_time || gate_count_is_incomplete(g) ? gate_timed_threshold(g) : g->settings.clock_margin;
    if (ratio <= 1 + margin)
        hdx_error_append(words, " The plain totals by the clock are within %g%%.", 100 * margin);
    else
        hdx_error_append(words,
                         " The whole runs changed by %s, but are too few or too short for "
                         "that to be more than noise.",
                         readable_change(ratio).text);
}

void describe_verdict(hdx_error *words, const gate *g)
{
    switch (g->verdict) {
    case GATE_FAULT:
        HDX_FAIL(words, "FAILED: %s.",
                 g->at_fault[SIDE_OLD] && g->at_fault[SIDE_NEW] ? "both builds are wrong or crash"
                 : g->at_fault[SIDE_OLD]                        ? "OLD is wrong or crashes"
                 : g->at_fault[SIDE_NEW]                        ? "NEW is wrong or crashes"
                                                                : "an answer is in dispute");
        break;
    case GATE_REGRESSION:
        HDX_FAIL(words, "FAILED: a regression. ");
        describe_regression(words, g);
        break;
    case GATE_UNDECIDED:
        HDX_FAIL(words, "Undecided: ");
        describe_doubt(words, g);
        break;
    default:
        HDX_FAIL(words, "Passed: ");
        describe_pass(words, g);
    }
}
