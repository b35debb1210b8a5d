/* A tuning's findings, each of which says no more than its test shows. */
#include <inttypes.h>

#include "bench/support/plural.h"
#include "bench/tune/report.h"
#include "bench/tune/tasks.h"

enum {
    MOST_FAULTS_SHOWN = 5,
};

static bool is_maximised(const tuning *t)
{
    return t->request.by_solutions && t->base->problem->goal == GOAL_MAXIMIZE;
}

readable readable_cost(const tuning *t, double cost)
{
    readable made;
    if (tuning_is_timed(t))
        return readable_seconds(cost);
    if (!t->request.by_solutions && t->request.metric < HDX_METRIC_COUNT)
        return hdx_metrics[t->request.metric].unit == HDX_UNIT_BYTES ? readable_bytes(cost)
               : cost < 100                                          ? readable_decimal(cost)
                                                                     : readable_count(cost);
    (void)snprintf(made.text, sizeof made.text,
                   isnan(cost)        ? "-"
                   : fabs(cost) < 1e4 ? "%.4g"
                                      : "%.0f",
                   is_maximised(t) ? -cost : cost);
    return made;
}

static const char *noun(const tuning *t)
{
    return t->base->problem->type->noun;
}

static const char *figure_name(const tuning *t)
{
    if (t->request.by_solutions)
        return is_maximised(t) ? "value of a solution" : "cost of a solution";
    return tuning_is_timed(t) ? "time" : t->request.metric_name;
}

static void say_where(findings *words, const tuning *t)
{
    if (tuning_has_one_instance(t))
        findings_extend(words, "new runs of the same %s", noun(t));
    else
        findings_extend(words, "%zu %s%s that the search never saw", t->test_count, noun(t),
                        plural(t->test_count));
}

static void say_doubt(findings *words, const tuning *t, const separation *found)
{
    if (found->doubt == DOUBT_NO_DATA)
        findings_extend(words, " Neither finished a run.");
    else if (found->doubt == DOUBT_TOO_FEW)
        findings_extend(words, " A verdict needs more %ss to test on.", noun(t));
    else if (found->doubt == DOUBT_SMALL_EFFECT && found->lead > 0)
        findings_extend(words, " That is within the least effect of %g%%.",
                        100 * t->base->settings.least_effect);
    else if (found->doubt >= DOUBT_LUCK)
        findings_extend(words, " Chance could explain the difference (p-value %s).",
                        readable_p(found->p).text);
}

static bool trades_quality(const tuning *t, const held_out_test *test)
{
    return !t->request.by_solutions && t->request.least_quality == 0 &&
           test->sides[SIDE_CHOICE].quality < test->sides[SIDE_DEFAULT].quality;
}

static const char *headline(const tuning *t, const tuning_outcome *found)
{
    const verdict said = outcome_verdict(t, found);
    if (outcome_lacks_quality(t, found, SIDE_CHOICE))
        return "The choice falls short of the least quality.";
    if (said == VERDICT_FASTER)
        return trades_quality(t, &found->test)
                   ? "The choice costs less than the default, but its quality is lower."
                   : "The choice is better than the default.";
    if (!tuning_is_sound(t, DEFAULT_SETTING))
        return "The default is at fault, and the choice was not seen to be.";
    if (outcome_lacks_quality(t, found, SIDE_DEFAULT))
        return "The choice reaches the least quality, and the default does not.";
    return said == VERDICT_SLOWER ? "The choice is worse than the default."
                                  : "The choice is not shown to be better than the default.";
}

static void say_test(findings *words, const tuning *t, const tuning_outcome *found)
{
    const held_out_test *test = &found->test;
    const test_figures *ours = &test->sides[SIDE_CHOICE], *theirs = &test->sides[SIDE_DEFAULT];
    const verdict said = outcome_verdict(t, found);
    findings_add(words, FINDING_VERDICT, "%s On ", headline(t, found));
    say_where(words, t);
    findings_extend(words, ", its mean %s%s is %s, against the default's %s",
                    t->request.by_solutions || tuning_is_timed(t) ? "" : "of ", figure_name(t),
                    readable_cost(t, ours->cost).text, readable_cost(t, theirs->cost).text);
    if (said != VERDICT_INCONCLUSIVE && isnan(test->found.ratio))
        findings_extend(words, " (p-value %s)", readable_p(test->found.p).text);
    else if (said != VERDICT_INCONCLUSIVE)
        findings_extend(words, " (ratio %s, p-value %s)", readable_ratio(test->found.ratio).text,
                        readable_p(test->found.p).text);
    findings_extend(words, ".");
    say_doubt(words, t, &test->found);
    if (ours->unfinished + theirs->unfinished > 0)
        findings_extend(words,
                        " The means have a penalty for each %s that was not finished: %zu for the "
                        "choice, and %zu for the default.",
                        noun(t), ours->unfinished, theirs->unfinished);
    if (ours->unmeasured + theirs->unmeasured > 0)
        findings_extend(words,
                        " Runs that ended without giving %s count as not finished: %zu of the "
                        "choice, and %zu of the default.",
                        t->request.metric_name, ours->unmeasured, theirs->unmeasured);
    const bool inexact = t->settings[found->choice].config.promise > HDX_PROMISE_EXACT ||
                         t->settings[DEFAULT_SETTING].config.promise > HDX_PROMISE_EXACT;
    if (!t->request.by_solutions && (inexact || t->request.least_quality > 0) &&
        !isnan(ours->quality))
        findings_extend(words, " Its quality is %.3f, and the default's is %.3f%s.", ours->quality,
                        theirs->quality,
                        trades_quality(t, test) ? "; --least-quality limits this trade" : "");
    if (test->by_runs && !tuning_has_one_instance(t))
        findings_extend(words, " So few %ss say nothing of others.", noun(t));
}

static void say_verdict(findings *words, const tuning *t, const tuning_outcome *found)
{
    if (found->test.made)
        say_test(words, t, found);
    else if (found->choice == DEFAULT_SETTING && isnan(t->most_value))
        findings_add(words, FINDING_VERDICT,
                     "No run of any setting %s, so there is nothing to choose by.",
                     t->finished_runs ? "gave the metric" : "finished within the limits");
    else if (found->choice == DEFAULT_SETTING)
        findings_add(
            words, FINDING_VERDICT,
            "The search found no setting better than the default, so there is nothing to test.");
    else if (found->choice != NO_SETTING)
        findings_add(words, FINDING_VERDICT,
                     "The choice of the search, %s, was at fault in the test, so it cannot win.",
                     t->settings[found->choice].config.label);
    else if (t->request.least_quality > 0 && t->fault_count < t->setting_count)
        findings_add(
            words, FINDING_VERDICT,
            "There is no choice: no setting without a fault was seen to reach the quality %g.",
            t->request.least_quality);
    else
        findings_add(words, FINDING_VERDICT,
                     "There is no choice: every setting that was tried is at fault.");
}

static void say_search(findings *words, const tuning *t)
{
    const size_t tried = tuning_count_tried(t),
                 met = t->sample_count < t->training_count ? t->sample_count : t->training_count;
    findings_add(words, FINDING_NOTE, "The search made %zu run%s of %s%zu setting%s",
                 t->search_runs, plural(t->search_runs),
                 (double)tried == space_size(t->space) ? "all " : "", tried, plural(tried));
    if (!tuning_has_one_instance(t))
        findings_extend(words, ", on %zu of its %zu %s%s", met, t->training_count, noun(t),
                        plural(t->training_count));
    if (t->cut_runs > 0)
        findings_extend(words, ", and cut %zu of the runs short", t->cut_runs);
    findings_extend(words, ".");
    if (t->copies > 0)
        findings_extend(words, " It left out %zu %s%s equal to another.", t->copies, noun(t),
                        t->copies == 1 ? " that is" : "s that are");
    if (!t->base->problem->has_answers)
        findings_extend(words, " This problem has no answers to check.");
}

static void say_fault(findings *words, const tuning *t, size_t index)
{
    const setting *s = &t->settings[index];
    instance_name_buffer buffer;
    findings_add(words, FINDING_FAULT, "%s%s on %s (%s): %s",
                 index == DEFAULT_SETTING ? "The default, " : "", s->config.label,
                 experiment_instance_name(t->base, s->fault.instance, &buffer),
                 fault_kind_name(s->fault.kind), s->fault.reason);
}

static void say_faults(findings *words, const tuning *t, size_t choice)
{
    if (t->fault_count > 0)
        findings_add(words, FINDING_FAULT, "%zu setting%s at fault, and could not win%s",
                     t->fault_count, t->fault_count == 1 ? " was" : "s were",
                     t->fault_count > MOST_FAULTS_SHOWN ? "; --json lists them all." : ":");
    for (size_t i = 0, shown = 0; i < t->setting_count; i++)
        if (!tuning_is_sound(t, i) && (shown++ < MOST_FAULTS_SHOWN || i == choice))
            say_fault(words, t, i);
}

const char *tuning_first_command(const tuning *t)
{
    for (size_t i = 0; i < t->setting_count; i++)
        if (!tuning_is_sound(t, i))
            return t->settings[i].fault.command;
    return NULL;
}

bool tuning_findings(findings *words, const tuning *t, const tuning_outcome *found,
                     hdx_error *error)
{
    *words = (findings){0};
    say_verdict(words, t, found);
    say_search(words, t);
    say_faults(words, t, found->choice);
    return !words->failed || HDX_FAIL_MEMORY(error);
}

static void add_parameter(table *rows, const tuning *t, size_t choice, size_t which)
{
    number_text buffer;
    table_add_words(rows, t->space->parameters[which].name, NO_SOLVER);
    table_add(rows, space_value_text(t->space, which, t->space->preset.at[which], &buffer));
    table_add(rows,
              space_value_text(t->space, which, t->settings[choice].point.at[which], &buffer));
}

/* Without a gain in the test, shares of one would be shares of noise. */
void tuning_table(table *rows, const tuning *t, const tuning_outcome *found)
{
    const ablation *path = &found->ablation;
    const bool shares = outcome_verdict(t, found) == VERDICT_FASTER && path->samples > 0;
    *rows = (table){0};
    if (!found->test.made)
        return;
    table_start(rows,
                (const char *[]){"Parameter", "default", "choice",
                                 shares ? "share of the gain" : NULL, NULL},
                shares ? "The shares come from changing the default into the choice, one parameter "
                         "at a time in this order. One in brackets may be noise."
                       : NULL);
    for (const ablation_step *step = path->steps; step < path->steps + path->count; step++) {
        add_parameter(rows, t, found->choice, step->parameter);
        if (shares)
            table_addf(rows,
                       isnan(step->share) ? "-"
                       : step->clear      ? "%.0f%%"
                                          : "(%.0f%%)",
                       100 * step->share);
    }
    for (size_t i = 0; i < t->space->count; i++) {
        if (t->settings[found->choice].point.at[i] != t->space->preset.at[i])
            continue;
        add_parameter(rows, t, found->choice, i);
        if (shares)
            table_add(rows, "-");
    }
}

static bool default_will_do(const tuning *t, const tuning_outcome *found)
{
    return tuning_is_sound(t, DEFAULT_SETTING) && !outcome_lacks_quality(t, found, SIDE_DEFAULT);
}

size_t tuning_advice(const tuning *t, const tuning_outcome *found)
{
    return outcome_verdict(t, found) == VERDICT_SLOWER && default_will_do(t, found)
               ? DEFAULT_SETTING
               : outcome_best(t, found);
}

const char *tuning_advice_heading(const tuning *t, const tuning_outcome *found)
{
    if (tuning_advice(t, found) == DEFAULT_SETTING)
        return "Keep the default:";
    if (outcome_lacks_quality(t, found, SIDE_CHOICE))
        return "The choice, though it lacks the quality:";
    return outcome_verdict(t, found) == VERDICT_FASTER || !default_will_do(t, found)
               ? "Use:"
               : "The choice, though no gain is shown:";
}
