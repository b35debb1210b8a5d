/* A small decision tree that picks a solver from an instance's features. */
#ifndef BENCH_PORTFOLIO_SELECTOR_H
#define BENCH_PORTFOLIO_SELECTOR_H

#include "bench/portfolio/feature_table.h"

enum {
    MOST_DEPTH = 3,
    MOST_RULES = 1 << MOST_DEPTH,
};

/* A missing value passes only the last. */
typedef enum {
    TEST_AT_MOST,
    TEST_ABOVE,
    TEST_IS,
    TEST_IS_MISSING,
} feature_test;

typedef struct {
    const feature_column *feature; /* NULL in a leaf */
    feature_test test;
    double value;
} condition;

bool condition_holds(const condition *when, size_t instance);

/* Of a TEST_IS. */
static inline const char *condition_word(const condition *when)
{
    return when->feature->words[(size_t)when->value];
}

typedef struct {
    condition when;
    size_t solver;    /* of a leaf */
    size_t instances; /* of those that it was learned from */
} tree_node;

/* Node k passes an instance to node 2k + 1 if the condition holds, and otherwise to 2k + 2. */
typedef struct {
    tree_node nodes[2 * MOST_RULES - 1];
} selector;

/* From the chosen instances of the table. A split must save at least `least_gain` seconds for each
 * of them. */
bool selector_learn(selector *tree, const cost_table *t, const feature_table *f,
                    instance_subset chosen, double least_gain, hdx_error *error);
/* Where `paying`, the solver starts once the features that were tested are computed. */
double selector_cost(const selector *tree, const cost_table *t, const feature_table *f,
                     size_t instance, bool paying);

typedef struct {
    size_t solver, instances;
    condition conditions[MOST_DEPTH];
    size_t condition_count;
} selector_rule;

/* The tree as a list in which the first rule that holds applies. The last has no condition. */
size_t selector_rules(const selector *tree, selector_rule rules[MOST_RULES]);

#endif
