#include "bench/report/findings.h"

#include <stdarg.h>

#include "bench/report/table.h"
#include "support/array.h"

enum {
    MOST_NAMED = 5,
};

HDX_PRINTF(2, 0) static void extend(findings *found, const char *format, va_list arguments)
{
    char *more, *joined;
    if (found->failed || vasprintf(&more, format, arguments) < 0) {
        found->failed = true;
        return;
    }
    char **text = &found->items[found->count - 1].text;
    found->failed = asprintf(&joined, "%s%s", *text ? *text : "", more) < 0;
    free(more);
    free(*text);
    *text = found->failed ? NULL : joined;
}

void findings_add(findings *found, finding_kind kind, const char *format, ...)
{
    hdx_error ignored;
    if (HDX_RESERVE(found->items, found->capacity, found->count + 1, &ignored))
        found->items[found->count++] = (finding){kind, NULL, USE_ALWAYS};
    else
        found->failed = true;
    va_list arguments;
    va_start(arguments, format);
    extend(found, format, arguments);
    va_end(arguments);
}

void findings_extend(findings *found, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    extend(found, format, arguments);
    va_end(arguments);
}

void findings_mark(findings *found, finding_use use)
{
    if (!found->failed)
        found->items[found->count - 1].use = use;
}

void findings_free(findings *found)
{
    for (size_t i = 0; i < found->count; i++)
        free(found->items[i].text);
    free(found->items);
    *found = (findings){0};
}

static void add_solver_faults(findings *found, const summary *s)
{
    for (size_t i = 0; i < s->experiment->solver_count; i++) {
        const char *name = s->experiment->solvers[i].name;
        const size_t wrong = s->all.solvers[i].outcomes[RUN_WRONG];
        const size_t crashes = s->all.solvers[i].outcomes[RUN_CRASH];
        if (wrong > 0)
            findings_add(found, FINDING_FAULT, "%s is WRONG on %s.", name,
                         counted(wrong, summary_noun(s)).text);
        if (crashes > 0 && outcome_is_fault(s->experiment, RUN_CRASH))
            findings_add(found, FINDING_FAULT, "%s CRASHED on %s.", name,
                         counted(crashes, summary_noun(s)).text);
    }
}

static bool can_agree(const experiment *e)
{
    for (size_t i = 0; i < e->solver_count; i++)
        if (e->solvers[i].promise != HDX_PROMISE_EXACT)
            return false;
    return e->solver_count > 1;
}

static void add_unchecked(findings *found, const summary *s)
{
    const size_t count = s->answers[ANSWERS_UNCHECKED];
    findings_add(found, FINDING_NOTE, "The answers to %s were never checked",
                 counted(count, summary_noun(s)).text);
    instance_name_buffer name;
    for (size_t instance = 0, named = 0; named < HDX_MIN(count, MOST_NAMED); instance++)
        if (standing_of_answers(s->experiment, instance) == ANSWERS_UNCHECKED)
            findings_extend(found, "%s %s", named++ ? "," : ":",
                            experiment_instance_name(s->experiment, instance, &name));
    findings_extend(found, "%s; --resume checks them.", count > MOST_NAMED ? " and others" : "");
    findings_mark(found, USE_AS_STANDING);
}

static void add_checker_failures(findings *found, const summary *s)
{
    const experiment *e = s->experiment;
    const size_t count = s->answers[ANSWERS_CHECKER_FAILED];
    run_record run = experiment_run(e, 0);
    for (size_t i = 1; !run.result.checker_failed; i++)
        run = experiment_run(e, i);
    instance_name_buffer name;
    findings_add(found, FINDING_FAULT,
                 "The CHECKER FAILED on %s, so those answers are neither right nor wrong, and the "
                 "ranking may rest on wrong ones. For %s on %s: %s.",
                 counted(count, summary_noun(s)).text, e->solvers[run.solver].name,
                 experiment_instance_name(e, run.instance, &name), result_reason(&run.result));
}

static void add_standing(findings *found, const summary *s, bool faultless)
{
    const size_t confirmed = s->answers[ANSWERS_CONFIRMED], open = s->answers[ANSWERS_NOT_REFUTED];
    if (s->experiment->problem->imported) {
        findings_add(found, FINDING_NOTE,
                     "These runs were imported, and their answers were never checked. A crash "
                     "among them counts as not finished.");
        findings_mark(found, USE_AS_STANDING);
        return;
    }
    if (!s->experiment->problem->has_answers) {
        findings_add(found, FINDING_NOTE,
                     "Nothing was checked: a run counts as finished by its exit status alone.");
        findings_mark(found, USE_AS_STANDING);
        return;
    }
    if (s->answers[ANSWERS_UNCHECKED] > 0)
        add_unchecked(found, s);
    if (confirmed + open == 0 || !faultless)
        return;
    findings_add(found, FINDING_NOTE, "The answers %s on %s %s %s",
                 can_agree(s->experiment) ? "agree" : "stand",
                 confirmed + open == 1 ? "the" : "all",
                 counted(confirmed + open, summary_noun(s)).text,
                 s->answers[ANSWERS_UNCHECKED] ? "checked" : "answered");
    findings_mark(found, USE_AS_STANDING);
    if (open == 0)
        findings_extend(found, ", and are confirmed.");
    else if (confirmed == 0)
        findings_extend(found, ". They are not refuted, but nothing confirms them.");
    else
        findings_extend(found, ". They are confirmed on %zu, and only not refuted on %zu.",
                        confirmed, open);
}

static size_t count_refuted_stored(const experiment *e)
{
    size_t count = 0;
    for (size_t instance = 0; instance < e->instance_count; instance++) {
        validation v = {.problem = e->problem,
                        .expected = experiment_facts(e, instance).expected,
                        .known = &e->evidence[instance]};
        validate_as_known(&v);
        count += v.stored.standing == STANDING_REFUTED;
    }
    return count;
}

static void add_lone_solver(findings *found, const summary *s)
{
    const char *name = s->experiment->solvers->name;
    const distribution *rounds = &s->all.solvers->rounds;
    if (rounds->count > 1 && !s->experiment->solvers->randomised)
        findings_add(found, FINDING_VERDICT,
                     "%s takes %s on average, with a standard deviation of %s. Its runs take from "
                     "%s to %s.",
                     name, readable_seconds(rounds->mean).text, readable_seconds(rounds->sd).text,
                     readable_seconds(rounds->min).text, readable_seconds(rounds->max).text);
    else
        findings_add(found, FINDING_VERDICT, "%s finished %zu of %s.", name,
                     s->all.solvers->finished, counted(s->all.instances, summary_noun(s)).text);
}

bool findings_of(findings *found, const summary *s, hdx_error *error)
{
    const experiment *e = s->experiment;
    const size_t disputed = s->answers[ANSWERS_DISPUTED], refuted = count_refuted_stored(e);
    *found = (findings){0};
    add_solver_faults(found, s);
    if (disputed > 0)
        findings_add(found, FINDING_FAULT,
                     "Answers DISAGREE on %s where no solver was proved wrong.",
                     counted(disputed, summary_noun(s)).text);
    if (refuted > 0)
        findings_add(found, FINDING_FAULT, "The stored answer is refuted on %s.",
                     counted(refuted, summary_noun(s)).text);
    if (s->answers[ANSWERS_CHECKER_FAILED] > 0)
        add_checker_failures(found, s);
    const bool faultless = found->count == 0;

    findings_add_ranking(found, s);
    if (e->solver_count == 1)
        add_lone_solver(found, s);
    for (size_t i = 0; i + 1 < e->solver_count; i++)
        findings_add_verdict(found, s, &s->all.comparisons[i]);
    findings_add_notes(found, s);
    add_standing(found, s, faultless);
    if (!found->failed)
        return true;
    findings_free(found);
    return HDX_FAIL_MEMORY(error);
}
