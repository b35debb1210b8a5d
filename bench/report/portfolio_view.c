#include "bench/report/portfolio_view.h"

#include "bench/report/details.h"

/* A smaller gain is none that is worth a schedule or a rule. */
#define LEAST_GAP_CLOSED 0.005

static const char *name_of(const portfolio *p, size_t solver)
{
    return portfolio_solver(p, solver)->name;
}

static void say_gap(findings *found, const portfolio *p)
{
    const char *noun = summary_noun(p->summary);
    findings_add(found, FINDING_VERDICT, "The best single score is that of %s, with a PAR2 of %s. ",
                 name_of(p, 0), readable_seconds(p->best).text);
    if (p->best > p->virtual_best)
        findings_extend(found,
                        "The virtual best, which knows the fastest solver for each %s, has %s. The "
                        "gap between them is %s.",
                        noun, readable_seconds(p->virtual_best).text,
                        readable_seconds(p->best - p->virtual_best).text);
    else if (p->table.samples > 1)
        findings_extend(found,
                        "No other ranked solver has a better mean on any %s, so there is nothing "
                        "to gain by choosing among them.",
                        noun);
    else
        findings_extend(found,
                        "No other ranked solver is faster on any %s, so there is nothing to gain "
                        "by combining them.",
                        noun);
    for (size_t solver = 0, inexact = 0; solver < p->table.solver_count; solver++) {
        if (!solver_is_inexact(portfolio_solver(p, solver)))
            continue;
        if (inexact++ == 0)
            findings_add(found, FINDING_VERDICT,
                         "Only time counts here, although some solvers may give worse answers than "
                         "the best; --solver can leave them out. They are: %s",
                         name_of(p, solver));
        else
            findings_extend(found, ", %s", name_of(p, solver));
    }
}

static void fill_contributions(table *t, const portfolio *p)
{
    table_start(
        t, (const char *const[]){"Solver", "PAR2", "Only it finishes", "Marginal", "Shapley", NULL},
        "The marginal contribution is the PAR2 that the virtual best would lose without the "
        "solver. The Shapley value averages that over every order of adding the solvers.");
    for (size_t solver = 0; solver < p->table.solver_count; solver++) {
        const contribution *c = &p->contributions[solver];
        table_add_words(t, name_of(p, solver), p->table.solvers[solver]);
        table_add_as(t, readable_seconds, c->score);
        table_add_tally(t, c->only, false);
        table_add_figure(t, c->marginal > 0 ? readable_seconds(c->marginal).text : "0",
                         c->marginal);
        table_add_figure(t, c->shapley > 0 ? readable_seconds(c->shapley).text : "0", c->shapley);
    }
}

/* Adding 0 turns -0 into 0. */
static double percent(double share)
{
    return round(100 * share) + 0.0;
}

static bool may_gain(const held_out_gain *gain)
{
    return gain->gap_closed.value >= LEAST_GAP_CLOSED;
}

static void say_gain(findings *found, const portfolio *p, const held_out_gain *gain)
{
    const estimate *closed = &gain->gap_closed;
    findings_extend(found,
                    "On %ss that it had not seen, it closes %.0f%% of the gap (95%% interval "
                    "%.0f%% to %.0f%%), for a PAR2 of %s.",
                    summary_noun(p->summary), percent(closed->value), percent(closed->low),
                    percent(closed->high), readable_seconds(gain->score).text);
    if (!gain_is_shown(gain))
        findings_extend(found, " That could be chance, so no gain is shown.");
}

static void say_no_gain(findings *found, const portfolio *p, const char *what,
                        const held_out_gain *gain)
{
    findings_add(found, FINDING_VERDICT, "A %s gains nothing over %s alone", what, name_of(p, 0));
    if (may_gain(gain))
        findings_extend(found, ": the best one that was found just runs one solver.");
    else
        findings_extend(found, ": on %ss that it had not seen, it closes %.0f%% of the gap.",
                        summary_noun(p->summary), percent(gain->gap_closed.value));
}

static void say_steps(findings *found, const portfolio *p)
{
    const solver_schedule *plan = &p->schedule;
    findings_add(found, FINDING_VERDICT, "Schedule: ");
    for (const schedule_step *step = plan->steps; step + 1 < plan->steps + plan->count; step++)
        findings_extend(found, "%s for %s, then ", name_of(p, step->solver),
                        readable_seconds(step->seconds).text);
    findings_extend(found, "%s.", name_of(p, plan->steps[plan->count - 1].solver));
}

static void say_schedule(findings *found, const portfolio *p)
{
    if (p->schedule.count == 1 || !may_gain(&p->schedule_gain)) {
        say_no_gain(found, p, "schedule", &p->schedule_gain);
        return;
    }
    say_steps(found, p);
    findings_add(found, FINDING_VERDICT, "%s", "");
    say_gain(found, p, &p->schedule_gain);
}

const char *feature_test_name(feature_test test)
{
    static const char *const names[] = {[TEST_AT_MOST] = "<=",
                                        [TEST_ABOVE] = ">",
                                        [TEST_IS] = "is",
                                        [TEST_IS_MISSING] = "is missing"};
    return names[test];
}

static void say_rule(findings *found, const portfolio *p, const selector_rule *rule)
{
    findings_add(found, FINDING_VERDICT, "%s%s", rule->condition_count ? "" : "otherwise ",
                 name_of(p, rule->solver));
    for (size_t i = 0; i < rule->condition_count; i++) {
        const condition *when = &rule->conditions[i];
        findings_extend(found, " %s %s %s", i ? "and" : "where", when->feature->name,
                        feature_test_name(when->test));
        if (when->test != TEST_IS_MISSING)
            findings_extend(found, " %s",
                            when->test == TEST_IS ? condition_word(when)
                                                  : exact_number(when->value).text);
    }
    findings_extend(found, " (%zu %s%s)", rule->instances, summary_noun(p->summary),
                    plural(rule->instances));
}

static void say_selector(portfolio_view *view, const portfolio *p)
{
    findings *found = &view->selector;
    selector_rule rules[MOST_RULES];
    const size_t count = selector_rules(&p->selector, rules);
    if (p->features.count == 0) {
        findings_add(found, FINDING_VERDICT,
                     "There is no selector, since no feature tells the %ss apart.",
                     summary_noun(p->summary));
        return;
    }
    const bool useful = count > 1 && may_gain(&p->selector_gain);
    if (useful) {
        findings_add(found, FINDING_VERDICT,
                     "Selector: the first rule below that holds picks the solver. ");
        say_gain(found, p, &p->selector_gain);
    } else {
        say_no_gain(found, p, "selector", &p->selector_gain);
    }
    if (p->selector_gain.score > p->gain_if_free.score)
        findings_extend(
            found,
            " It pays for the features that it tests; if they were free, it would close %.0f%%.",
            percent(p->gain_if_free.gap_closed.value));
    else if (useful && p->features.step_count == 0)
        findings_extend(found,
                        " The cost of the features is not known: they pay only if they take under "
                        "%s for each %s.",
                        readable_seconds(p->best - p->selector_gain.score).text,
                        summary_noun(p->summary));
    for (size_t i = 0; useful && i < count; i++)
        say_rule(&view->rules, p, &rules[i]);
}

bool portfolio_view_of(portfolio_view *view, const portfolio *p, hdx_error *error)
{
    const char *noun = summary_noun(p->summary);
    *view = (portfolio_view){0};
    say_gap(&view->gap, p);
    fill_contributions(&view->contributions, p);
    if (p->best > p->virtual_best && p->folds < 2) {
        findings_add(&view->method, FINDING_VERDICT,
                     "One %s is too few to test a schedule or a selector on.", noun);
    } else if (p->best > p->virtual_best) {
        say_schedule(&view->schedule, p);
        say_selector(view, p);
        findings_add(&view->method, FINDING_VERDICT,
                     "Gains are by cross-validation on %zu folds%s. Steps and rules are then "
                     "learned from all %zu %ss.",
                     p->folds, p->given_folds ? " that came with the runs" : "",
                     p->table.instance_count, noun);
    } else if (p->schedule.count > 1 && p->schedule_gain.score < p->best) {
        /* A randomised solver's quick runs can be worth a step, however bad its mean is. */
        say_steps(&view->schedule, p);
        findings_add(&view->schedule, FINDING_VERDICT,
                     "On %ss that it had not seen, it has a PAR2 of %s, by a randomised solver's "
                     "quick runs. That figure has no interval, and could be chance.",
                     noun, readable_seconds(p->schedule_gain.score).text);
    }
    return !(view->gap.failed || view->contributions.failed || view->schedule.failed ||
             view->selector.failed || view->rules.failed || view->method.failed) ||
           HDX_FAIL_MEMORY(error);
}

void portfolio_view_free(portfolio_view *view)
{
    findings_free(&view->gap);
    table_free(&view->contributions);
    findings_free(&view->schedule);
    findings_free(&view->selector);
    findings_free(&view->rules);
    findings_free(&view->method);
}

/* `before` comes first, if there is a sentence of the kind. */
static bool print_sentences(FILE *out, const char *before, const findings *found, finding_kind kind,
                            const char *prefix, hdx_error *error)
{
    for (size_t i = 0; i < found->count; i++) {
        if (found->items[i].kind != kind || found->items[i].use == USE_WITH_TABLES)
            continue;
        (void)fputs(before, out);
        before = "";
        if (!print_paragraph(out, prefix, found->items[i].text, error))
            return false;
    }
    return true;
}

bool print_portfolio(FILE *out, const portfolio *p, bool follows_summary, hdx_error *error)
{
    portfolio_view view;
    findings about_runs = {0};
    const bool ok =
        portfolio_view_of(&view, p, error) &&
        (follows_summary ||
         (findings_of(&about_runs, p->summary, error) && print_heading(out, p->summary, error))) &&
        print_sentences(out, "\n", &about_runs, FINDING_FAULT, "", error) &&
        print_sentences(out, "\n", &view.gap, FINDING_VERDICT, "", error) && fputc('\n', out) &&
        print_paragraph(out, "", view.contributions.note, error) && fputc('\n', out) &&
        table_print(out, &view.contributions, STYLE_TERMINAL, error) &&
        print_sentences(out, "", &view.schedule, FINDING_VERDICT, "", error) &&
        print_sentences(out, "\n", &view.selector, FINDING_VERDICT, "", error) &&
        print_sentences(out, "", &view.rules, FINDING_VERDICT, "  - ", error) &&
        print_sentences(out, "\n", &view.method, FINDING_VERDICT, "", error) &&
        print_sentences(out, "", &about_runs, FINDING_NOTE, "- ", error);
    findings_free(&about_runs);
    portfolio_view_free(&view);
    return ok;
}
