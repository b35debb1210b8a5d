#include "bench/portfolio/selector.h"

#include <float.h>
#include <string.h>

#include "support/array.h"
#include "support/error.h"

enum {
    LEFT_OUT = UINT8_MAX,
    LEAST_LEAF = 3, /* instances */
    AHEAD = 16,     /* instances that are fetched before they are needed */
};

typedef struct {
    selector *tree;
    const cost_table *t;
    const feature_table *f;
    double least_gain; /* in total */
    uint8_t *node_of;  /* each instance, or LEFT_OUT */
} learner;

/* Of some instances: what each solver costs more than the one that their node has so far. */
typedef struct {
    size_t count;
    double base; /* what that one costs */
    struct {
        double sum, squares;
    } extra[EXPERIMENT_MAX_SOLVERS];
} cost_sums;

typedef struct {
    condition when;
    double next; /* the value above that of a threshold */
    double cost;
} split;

bool condition_holds(const condition *when, size_t instance)
{
    const double value = when->feature->values[instance];
    return when->test == TEST_AT_MOST ? value <= when->value
           : when->test == TEST_ABOVE ? value > when->value
           : when->test == TEST_IS    ? value == when->value
                                      : isnan(value);
}

static void add_instance(cost_sums *sums, const learner *l, size_t instance, uint64_t steps)
{
    const size_t solvers = l->t->solver_count;
    const double delay = steps_seconds(l->f, instance, steps);
    const double *costs = l->t->costs + instance * solvers;
    double delayed[EXPERIMENT_MAX_SOLVERS];
    if (delay > 0) {
        for (size_t solver = 0; solver < solvers; solver++)
            delayed[solver] = delayed_cost(l->t, instance, solver, delay);
        costs = delayed;
    }
    const size_t own = l->tree->nodes[l->node_of[instance]].solver;
    const double base = delay > 0 ? delayed_cost(l->t, instance, own, delay)
                                  : l->t->costs[instance * solvers + own];
    sums->count++;
    sums->base += base;
    for (size_t solver = 0; solver < solvers; solver++) {
        const double extra = costs[solver] - base;
        sums->extra[solver].sum += extra;
        sums->extra[solver].squares += extra * extra;
    }
}

static void sum_node(cost_sums *sums, const learner *l, size_t node, uint64_t steps)
{
    *sums = (cost_sums){0};
    for (size_t i = 0; i < l->t->instance_count; i++)
        if (l->node_of[i] == node)
            add_instance(sums, l, i, steps);
}

/* A feature's order jumps about the table, and on many instances that is most of the time. */
static void prefetch_costs(const learner *l, size_t instance)
{
    const size_t solvers = l->t->solver_count, in_a_line = 64 / sizeof *l->t->costs;
    for (size_t solver = 0; solver < solvers; solver += in_a_line)
        __builtin_prefetch(l->t->costs + instance * solvers + solver);
}

static void add_sums(cost_sums *to, const cost_sums *a, const cost_sums *b, size_t solvers)
{
    to->count = a->count + b->count;
    for (size_t solver = 0; solver < solvers; solver++) {
        to->extra[solver].sum = a->extra[solver].sum + b->extra[solver].sum;
        to->extra[solver].squares = a->extra[solver].squares + b->extra[solver].squares;
    }
}

/* What a change of solver saves is counted one standard error lower. Otherwise, among thousands of
 * splits, one that isolates a few lucky instances would win. */
static double cautious(double least, double sum, double squares)
{
    const double lead = least - sum;
    return lead * fabs(lead) > fabs(squares) ? sum + sqrt(fabs(squares)) : least;
}

/* `part` has the instances of one side. */
static void consider(const learner *l, const cost_sums *all, const cost_sums *part, split one,
                     split *best)
{
    if (part->count < LEAST_LEAF || all->count - part->count < LEAST_LEAF)
        return;
    double inside = 0, outside = 0;
    for (size_t solver = 0; solver < l->t->solver_count; solver++) {
        const double sum = part->extra[solver].sum, squares = part->extra[solver].squares;
        inside = cautious(inside, sum, squares);
        outside =
            cautious(outside, all->extra[solver].sum - sum, all->extra[solver].squares - squares);
    }
    one.cost = all->base + inside + outside;
    if (one.cost < best->cost * (1 - 1e-9))
        *best = one;
}

/* One pass in the order of the feature's values tries each threshold, or each word. */
static void find_split(const learner *l, size_t node, const cost_sums *all,
                       const feature_column *feature, uint64_t steps, split *best)
{
    const size_t count = l->t->instance_count;
    cost_sums missing = {0}, part = {0}, not_above;
    for (size_t k = count; k > 0 && isnan(feature->values[feature->order[k - 1]]); k--)
        if (l->node_of[feature->order[k - 1]] == node)
            add_instance(&missing, l, feature->order[k - 1], steps);
    consider(l, all, &missing, (split){.when = {feature, TEST_IS_MISSING, 0}}, best);
    double last = NAN;
    for (size_t k = 0; k <= count; k++) {
        if (k + AHEAD < count && l->node_of[feature->order[k + AHEAD]] == node)
            prefetch_costs(l, feature->order[k + AHEAD]);
        if (k < count && l->node_of[feature->order[k]] != node)
            continue;
        const double value = k < count ? feature->values[feature->order[k]] : NAN;
        if (feature->words && part.count > 0 && value != last) {
            consider(l, all, &part, (split){.when = {feature, TEST_IS, last}}, best);
            part = (cost_sums){0};
        } else if (value > last) {
            /* Where none is missing the two tests are one, and the smaller side gets the rule. */
            const bool above = missing.count == 0 && 2 * part.count > all->count;
            consider(l, all, &part,
                     (split){{feature, above ? TEST_ABOVE : TEST_AT_MOST, last}, value, 0}, best);
            if (missing.count > 0) {
                add_sums(&not_above, &part, &missing, l->t->solver_count);
                consider(l, all, &not_above, (split){{feature, TEST_ABOVE, last}, value, 0}, best);
            }
        }
        if (isnan(value))
            break;
        add_instance(&part, l, feature->order[k], steps);
        last = value;
    }
}

/* `paid` has the steps that the nodes above have taken. */
static split best_split(const learner *l, size_t node, uint64_t paid)
{
    split best = {.cost = INFINITY};
    cost_sums all;
    for (const feature_column *feature = l->f->columns; feature < l->f->columns + l->f->count;
         feature++) {
        const uint64_t steps = paid | feature->steps;
        if (feature == l->f->columns || steps != (paid | feature[-1].steps))
            sum_node(&all, l, node, steps);
        find_split(l, node, &all, feature, steps, &best);
    }
    return best;
}

static double rounded(double number, int digits)
{
    char text[32];
    (void)snprintf(text, sizeof text, "%.*g", digits, number);
    return strtod(text, NULL);
}

/* A number near the middle, with few digits, that is at least `low` and below `high`. */
static double round_between(double low, double high)
{
    for (int digits = 1; digits < DBL_DECIMAL_DIG; digits++) {
        const double middle = rounded(low / 2 + high / 2, digits);
        if (middle >= low && middle < high)
            return middle;
        if (middle == high && rounded(low, digits) == low)
            break;
    }
    return low;
}

/* Gives the node its cheapest solver, and what that costs after the steps. */
static double make_leaf(const learner *l, size_t node, uint64_t steps)
{
    tree_node *leaf = &l->tree->nodes[node];
    *leaf = (tree_node){0};
    cost_sums all;
    sum_node(&all, l, node, steps);
    leaf->instances = all.count;
    for (size_t solver = 1; solver < l->t->solver_count; solver++)
        if (all.extra[solver].sum < all.extra[leaf->solver].sum)
            leaf->solver = solver;
    return all.base + all.extra[leaf->solver].sum;
}

/* Grows the whole subtree before it asks whether the split pays, since a later split may be what
 * pays for a dear feature. Gives its cost, with the least gain for each split. */
static double grow(const learner *l, size_t node, uint64_t steps)
{
    const double as_leaf = make_leaf(l, node, steps);
    if (node >= MOST_RULES - 1)
        return as_leaf;
    split best = best_split(l, node, steps);
    if (!best.when.feature)
        return as_leaf;
    if (best.when.test == TEST_AT_MOST || best.when.test == TEST_ABOVE)
        best.when.value = round_between(best.when.value, best.next);
    for (size_t i = 0; i < l->t->instance_count; i++)
        if (l->node_of[i] == node)
            l->node_of[i] = (uint8_t)(2 * node + (condition_holds(&best.when, i) ? 1 : 2));
    steps |= best.when.feature->steps;
    const double as_tree =
        grow(l, 2 * node + 1, steps) + grow(l, 2 * node + 2, steps) + l->least_gain;
    if (as_tree >= as_leaf * (1 - 1e-9))
        return as_leaf;
    l->tree->nodes[node].when = best.when;
    return as_tree;
}

bool selector_learn(selector *tree, const cost_table *t, const feature_table *f,
                    instance_subset chosen, double least_gain, hdx_error *error)
{
    const learner l = {tree, t, f, least_gain * (double)chosen.count, malloc(t->instance_count)};
    if (!l.node_of)
        return HDX_FAIL_MEMORY(error);
    memset(l.node_of, LEFT_OUT, t->instance_count);
    for (size_t i = 0; i < chosen.count; i++)
        l.node_of[chosen.instances[i]] = 0;
    (void)grow(&l, 0, 0);
    free(l.node_of);
    return true;
}

double selector_cost(const selector *tree, const cost_table *t, const feature_table *f,
                     size_t instance, bool paying)
{
    size_t node = 0;
    uint64_t steps = 0;
    for (const condition *when; (when = &tree->nodes[node].when)->feature;) {
        steps |= when->feature->steps;
        node = 2 * node + (condition_holds(when, instance) ? 1 : 2);
    }
    return delayed_cost(t, instance, tree->nodes[node].solver,
                        paying ? steps_seconds(f, instance, steps) : 0);
}

/* A rule needs only the conditions that hold on the way to its leaf: the instances for which one of
 * the others holds are taken by earlier rules. */
static selector_rule *list_rules(const selector *tree, size_t node, selector_rule path,
                                 selector_rule *next)
{
    const tree_node *at = &tree->nodes[node];
    if (!at->when.feature) {
        path.solver = at->solver;
        path.instances = at->instances;
        *next = path;
        return next + 1;
    }
    selector_rule longer = path;
    longer.conditions[longer.condition_count++] = at->when;
    return list_rules(tree, 2 * node + 2, path, list_rules(tree, 2 * node + 1, longer, next));
}

size_t selector_rules(const selector *tree, selector_rule rules[MOST_RULES])
{
    return (size_t)(list_rules(tree, 0, (selector_rule){0}, rules) - rules);
}
