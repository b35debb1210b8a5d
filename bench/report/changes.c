#include "bench/report/changes.h"

#include <inttypes.h>
#include <string.h>

#include "bench/report/findings.h"
#include "bench/report/units.h"
#include "bench/support/escape.h"

enum {
    MAX_EXAMPLES = 3, /* of each solver and kind of change */
};

static const char *name_of(const regression *g, const solver_change *change)
{
    return g->newer->solvers[change->ratios.solver].name;
}

static const char *noun_of(const regression *g)
{
    return g->newer->problem->type->noun;
}

static bool counts_nodes(const regression *g)
{
    bool any = g->newer->problem->type->worker != NULL;
    for (size_t i = 0; i < g->solver_count; i++)
        any = any || g->solvers[i].ratios.nodes.pairs > 0;
    return any;
}

static bool print_counts(FILE *out, const regression *g, text_style style, hdx_error *error)
{
    const bool with_nodes = counts_nodes(g);
    const readable title = plural_title(noun_of(g));
    table t;
    table_start(&t,
                (const char *[]){title.text, "compared", "changed", "faults", "lost", "gained",
                                 with_nodes ? "old nodes" : NULL, "new nodes", "new/old", NULL},
                NULL);
    for (const solver_change *c = g->solvers; c < g->solvers + g->solver_count; c++) {
        const bool known = c->ratios.nodes.pairs > 0;
        table_add(&t, name_of(g, c));
        table_addf(&t, "%zu", c->ratios.instances);
        for (change_kind kind = CHANGE_ANSWER; kind < CHANGE_KIND_COUNT; kind++)
            table_addf(&t, "%zu", c->changes[kind]);
        if (!with_nodes)
            continue;
        table_add(&t, readable_count(known ? c->old_nodes : NAN).text);
        table_add(&t, readable_count(known ? c->new_nodes : NAN).text);
        table_add(&t, readable_ratio(c->ratios.nodes.total).text);
    }
    return table_print(out, &t, style, error);
}

static bool print_times(FILE *out, const regression *g, text_style style, hdx_error *error)
{
    table t = {.columns = 5};
    table_add_all(&t, (const char *[]){"Time, new/old", "typical [95% CI]", "in total", "Holm p",
                                       "verdict", NULL});
    for (const solver_change *c = g->solvers; c < g->solvers + g->solver_count; c++) {
        table_add(&t, name_of(g, c));
        table_add(&t, readable_estimate(c->ratios.time.typical).text);
        table_add(&t, readable_ratio(c->ratios.time.total).text);
        table_add(&t, readable_p(c->ratios.p_adjusted).text);
        table_add(&t, c->timed_alike ? verdict_name(c->ratios.verdict) : "not comparable");
    }
    return table_print(out, &t, style, error);
}

static void say_example(findings *found, const regression *g, change_kind kind, size_t instance,
                        size_t solver)
{
    instance_name_buffer name;
    const trial *now = experiment_trial(g->newer, instance, solver);
    findings_extend(found, "%s (", experiment_instance_name(g->newer, instance, &name));
    if (kind == CHANGE_ANSWER) {
        const trial *before =
            experiment_trial(g->older, g->old_instance[instance], g->old_solver[solver]);
        findings_extend(found, "was %s%s, now %s%s)",
                        cost_text(g->older->problem, before->answer).text,
                        before->outcome == RUN_WRONG ? " and wrong" : "",
                        answer_is_digest(now->answer) && answer_is_digest(before->answer)
                            ? "another"
                            : cost_text(g->newer->problem, now->answer).text,
                        now->outcome == RUN_WRONG ? " and wrong" : "");
    } else if (kind == CHANGE_FAULT && now->outcome < RUN_CRASH) {
        findings_extend(found, "%s)", fault_kind_name(FAULT_DISPUTE));
    } else {
        findings_extend(found, "%s)",
                        trial_started(now) ? run_outcome_name(now->outcome) : "not run");
    }
}

static void add_changes(findings *found, const regression *g, size_t solver, change_kind kind)
{
    static const char *const phrases[] = {
        [CHANGE_ANSWER] = "changed its answer on",
        [CHANGE_FAULT] = "is at fault on",
        [CHANGE_LOST] = "no longer finishes",
    };
    size_t count = 0, examples[MAX_EXAMPLES];
    for (size_t instance = 0; g->changes[kind] > 0 && instance < g->newer->instance_count;
         instance++)
        if (regression_change(g, instance, solver) == kind && count++ < MAX_EXAMPLES)
            examples[count - 1] = instance;
    if (count == 0)
        return;
    findings_add(found, FINDING_FAULT, "%s %s %s", g->newer->solvers[solver].name, phrases[kind],
                 counted(count, noun_of(g)).text);
    for (size_t i = 0; i < count && i < MAX_EXAMPLES; i++) {
        findings_extend(found, "%s", i == 0 ? ": " : ", ");
        say_example(found, g, kind, examples[i], solver);
    }
    findings_extend(found, "%s.", count > MAX_EXAMPLES ? " and others" : "");
}

static void add_slowdown(findings *found, const regression *g, const solver_change *c)
{
    const time_change *time = &c->time;
    findings_add(found, FINDING_FAULT, "%s is slower, past the threshold of %g%%: ", name_of(g, c),
                 100 * g->thresholds.time);
    if (time->total_low <= 1 + g->thresholds.time) {
        findings_extend(found, "a typical %s takes %s times as long.", noun_of(g),
                        readable_ratio(c->ratios.time.typical.value).text);
        return;
    }
    instance_name_buffer name;
    findings_extend(found, "in total, every round takes at least %s times as long.",
                    readable_ratio(time->total_low).text);
    if (time->share > 0 && c->ratios.batch == 1)
        findings_extend(found, " The %s %s grew most, from %s to %s, which is %s of the growth.",
                        noun_of(g), experiment_instance_name(g->newer, time->instance, &name),
                        readable_seconds(time->old_seconds).text,
                        readable_seconds(time->new_seconds).text,
                        readable_percent(fmin(time->share, 1)).text);
}

static void add_regressions(findings *found, const regression *g)
{
    if (g->unjudged > 0)
        findings_add(found, FINDING_FAULT,
                     "The CHECKER FAILED on %s of the new results, so those answers may be wrong.",
                     counted(g->unjudged, noun_of(g)).text);
    for (change_kind kind = CHANGE_ANSWER; kind <= CHANGE_LOST; kind++)
        for (size_t solver = 0; solver < g->newer->solver_count; solver++)
            add_changes(found, g, solver, kind);
    for (const solver_change *c = g->solvers; c < g->solvers + g->solver_count; c++) {
        if (c->more_nodes)
            findings_add(
                found, FINDING_FAULT,
                "%s expands more nodes, past the threshold of %g%%: %.0f in total where it "
                "had %.0f, and %s times as many on a typical %s.",
                name_of(g, c), 100 * g->thresholds.nodes, c->new_nodes, c->old_nodes,
                readable_ratio(c->ratios.nodes.typical.value).text, noun_of(g));
        if (c->less_success)
            findings_add(found, FINDING_FAULT, "%s finishes %s of its runs, where it finished %s.",
                         name_of(g, c), readable_percent(c->new_success).text,
                         readable_percent(c->old_success).text);
        if (c->slower)
            add_slowdown(found, g, c);
    }
}

static void add_unmatched(findings *found, const char *side, const experiment *e,
                          const experiment *other, size_t matched_instances)
{
    hdx_error absent;
    size_t index;
    for (size_t i = 0; i < e->solver_count; i++)
        if (!hdx_names_find(experiment_solver_names(other), e->solvers[i].name, &index, &absent))
            findings_add(found, FINDING_NOTE,
                         "Not matched: the solver %s is only in the %s results.",
                         e->solvers[i].name, side);
    if (e->instance_count > matched_instances)
        findings_add(found, FINDING_NOTE, "Not matched: %zu of the %zu %ss in the %s results.",
                     e->instance_count - matched_instances, e->instance_count,
                     e->problem->type->noun, side);
    if (!e->finished)
        findings_add(found, FINDING_NOTE, "The %s benchmark is unfinished.", side);
}

static void add_solver_notes(findings *found, const regression *g, const solver_change *c)
{
    const solver_record *before = &g->older->solvers[c->ratios.baseline];
    const solver_record *now = &g->newer->solvers[c->ratios.solver];
    if (strcmp(before->spec, now->spec) != 0)
        findings_add(found, FINDING_NOTE, "%s was '%s' and is now '%s'.", now->name, before->spec,
                     now->spec);
    if (before->randomised || now->randomised)
        findings_add(found, FINDING_NOTE,
                     "%s is randomised, so its nodes and its success rate (%s, and before %s) fail "
                     "only by a change that chance would hardly give.",
                     now->name, readable_percent(c->new_success).text,
                     readable_percent(c->old_success).text);
    if (!c->timed_alike)
        findings_add(found, FINDING_NOTE,
                     "%s was started or timed in another way, so its times are not comparable.",
                     now->name);
    else if (c->ratios.verdict == VERDICT_INCONCLUSIVE && c->ratios.p_adjusted < SIGNIFICANCE)
        findings_add(
            found, FINDING_NOTE,
            "%s gets no verdict despite its p-value: that also needs a steady change of at "
            "least %g%%, and for faster no fault or lost %s.",
            now->name, 100 * g->thresholds.time, noun_of(g));
    if (c->worse_answers + c->better_answers > 0)
        findings_add(
            found, FINDING_NOTE,
            "%s now has a worse answer on %s, and a better one on %zu. It is not exact, so "
            "that does not fail the comparison.",
            now->name, counted(c->worse_answers, noun_of(g)).text, c->better_answers);
    if (counts_nodes(g) && c->ratios.nodes.pairs == 0 && c->ratios.both_finished > 0)
        findings_add(found, FINDING_NOTE, "%s has no node counts to compare.", now->name);
}

static void add_notes(findings *found, const regression *g)
{
    const experiment *older = g->older, *newer = g->newer;
    const hdx_limits *before = &older->settings.limits, *now = &newer->settings.limits;
    add_unmatched(found, "old", older, newer, g->matched_instances);
    add_unmatched(found, "new", newer, older, g->matched_instances);
    for (size_t i = 0; i < g->solver_count; i++)
        add_solver_notes(found, g, &g->solvers[i]);
    if (before->seconds != now->seconds || before->bytes != now->bytes ||
        before->expansions != now->expansions)
        findings_add(found, FINDING_NOTE, "The limits differ, which can change coverage.");
    if (older->session_count > 0 && newer->session_count > 0 &&
        strcmp(older->sessions->cpu, newer->sessions->cpu) != 0)
        findings_add(found, FINDING_NOTE, "The processor was %s and is now %s.",
                     older->sessions->cpu, newer->sessions->cpu);
    if (!newer->problem->has_answers)
        findings_add(found, FINDING_NOTE, "These runs have no answers, so none were compared.");
    findings_add(found, FINDING_NOTE,
                 "Times from two separate benchmarks also reflect the machine%s.",
                 g->thresholds.time_gates ? "" : "; they gate only with --time-threshold");
}

static const char *conclusion(const regression *g)
{
    if (g->faulty)
        return g->changes[CHANGE_ANSWER] > 0 ? "FAILED: answers changed."
                                             : "FAILED: a solver is at fault.";
    if (g->regressed)
        return "FAILED: performance regressed.";
    return g->unjudged > 0 ? "UNDECIDED: the checker failed." : "Passed: no regression.";
}

static bool print_list(FILE *out, const findings *found, text_style style, hdx_error *error)
{
    for (size_t i = 0; i < found->count; i++) {
        if (style == STYLE_MARKDOWN) {
            (void)fputs("- ", out);
            escape_markdown(out, found->items[i].text);
            (void)fputc('\n', out);
        } else if (!print_paragraph(out, "- ", found->items[i].text, error)) {
            return false;
        }
    }
    if (found->count > 0)
        (void)fputc('\n', out);
    return true;
}

/* A page is read from the top, and a terminal from the bottom. */
bool print_changes(FILE *out, const regression *g, text_style style, hdx_error *error)
{
    findings failures = {0}, notes = {0};
    add_regressions(&failures, g);
    add_notes(&notes, g);
    bool ok = !(failures.failed || notes.failed) || HDX_FAIL_MEMORY(error);
    if (ok && style == STYLE_MARKDOWN) {
        (void)fprintf(out, "**%s**\n\n", conclusion(g));
        ok = print_list(out, &failures, style, error);
    }
    ok = ok && print_counts(out, g, style, error) && print_times(out, g, style, error) &&
         print_list(out, &notes, style, error);
    if (ok && style == STYLE_TERMINAL) {
        ok = print_list(out, &failures, style, error);
        (void)fprintf(out, "%s\n", conclusion(g));
    }
    findings_free(&failures);
    findings_free(&notes);
    return ok;
}
