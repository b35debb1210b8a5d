/* The puzzles that a solver may be given. */
#ifndef BENCH_CHECK_RANGE_H
#define BENCH_CHECK_RANGE_H

#include "generators/range.h"

typedef struct {
    gen_range rows;
    gen_range cols;
    gen_range length;
} puzzle_sizes;

/* {0} holds no puzzle. */
typedef struct {
    puzzle_sizes sizes;
    hdx_rule rule;
    bool judge_format; /* only what the judge's format for the rule can hold */
} puzzle_range;

/* What the judges promise a program. Codeforces, where a process reads one case, promises more. */
puzzle_range range_of_judge(hdx_rule rule, bool single_case);
/* Every puzzle of a rule. */
puzzle_range range_unlimited(hdx_rule rule);
/* Replaces each size for which `chosen` is not 0. */
puzzle_range range_override(puzzle_range range, const puzzle_sizes *chosen);
/* Fails where the range has no puzzle. */
bool range_check(const puzzle_range *range, hdx_error *error);
bool range_holds(const puzzle_range *range, const hdx_puzzle *puzzle);

static inline hdx_rule other_rule(hdx_rule rule)
{
    return rule == HDX_RULE_STRICT ? HDX_RULE_FOLLOW : HDX_RULE_STRICT;
}

/* In POJ's format the exit is the top left corner; in any other it may be anywhere. */
static inline bool range_fixes_exit(const puzzle_range *range)
{
    return range->judge_format && range->rule == HDX_RULE_STRICT;
}

#endif
