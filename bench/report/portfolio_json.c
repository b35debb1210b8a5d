/* The member "portfolio" of the summary. */
#include "bench/report/json_values.h"
#include "bench/report/portfolio_view.h"

static json_t *name_json(const portfolio *p, size_t solver)
{
    return text(portfolio_solver(p, solver)->name);
}

static json_t *contributions_json(const portfolio *p)
{
    json_t *list = json_array();
    for (size_t solver = 0; solver < p->table.solver_count; solver++) {
        const contribution *c = &p->contributions[solver];
        list = appended(list, json_pack("{so so so so}", "solver", name_json(p, solver), "only",
                                        whole(c->only), "marginal", real(c->marginal), "shapley",
                                        real(c->shapley)));
    }
    return list;
}

/* Takes over the list. */
static json_t *gain_json(const char *key, json_t *list, const held_out_gain *gain)
{
    // clang-format off
    return json_pack("{so so so so sb so}",
        key, list,
        "gap_closed", real(gain->gap_closed.value),
        "ci_low", real(gain->gap_closed.low),
        "ci_high", real(gain->gap_closed.high),
        "gain_shown", gain_is_shown(gain),
        "score", real(gain->score));
    // clang-format on
}

static json_t *schedule_json(const portfolio *p)
{
    json_t *steps = json_array();
    for (const schedule_step *step = p->schedule.steps;
         step < p->schedule.steps + p->schedule.count; step++)
        steps = appended(steps, json_pack("{so so}", "solver", name_json(p, step->solver),
                                          "seconds", real(step->seconds)));
    return gain_json("steps", steps, &p->schedule_gain);
}

static json_t *rule_json(const portfolio *p, const selector_rule *rule)
{
    json_t *conditions = json_array();
    for (const condition *when = rule->conditions; when < rule->conditions + rule->condition_count;
         when++)
        conditions =
            appended(conditions, json_pack("{so ss so}", "feature", text(when->feature->name),
                                           "test", feature_test_name(when->test), "value",
                                           when->test == TEST_IS ? text(condition_word(when))
                                           : when->test == TEST_IS_MISSING ? json_null()
                                                                           : real(when->value)));
    return json_pack("{so so so}", "solver", name_json(p, rule->solver), "conditions", conditions,
                     "puzzles", whole(rule->instances));
}

static json_t *selector_json(const portfolio *p)
{
    if (p->features.count == 0)
        return json_null();
    selector_rule rules[MOST_RULES];
    const size_t count = selector_rules(&p->selector, rules);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = appended(list, rule_json(p, &rules[i]));
    json_t *made = gain_json("rules", list, &p->selector_gain);
    if (json_object_set_new(made, "gap_closed_if_free", real(p->gain_if_free.gap_closed.value)) ==
        0)
        return made;
    json_decref(made);
    return NULL;
}

json_t *portfolio_json(const portfolio *p)
{
    // clang-format off
    return json_pack("{so so so so so sb so so so}",
        "puzzles", whole(p->table.instance_count),
        "best_solver", name_json(p, 0),
        "best", real(p->best),
        "virtual_best", real(p->virtual_best),
        "folds", whole(p->folds),
        "given_folds", p->given_folds,
        "contributions", contributions_json(p),
        "schedule", schedule_json(p),
        "selector", selector_json(p));
    // clang-format on
}
