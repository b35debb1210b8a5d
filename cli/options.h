/* Options that several commands take, as argp child parsers. Each one's input is the struct that
 * is declared with it, set through state->child_inputs at ARGP_KEY_INIT. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "bench/problem/problem.h"
#include "bench/records/settings.h"
#include "cli/cli.h"
#include "cli/plugins.h"
#include "problems/snake/inputs.h"

/* --rule. The input is an input_choice. */
extern const struct argp rule_parser;
/* The same with --id and --concatenated, for a command that reads puzzles. */
extern const struct argp input_parser;

/* NULL where it is not given. */
static inline const hdx_rule *rule_given(const input_choice *choice)
{
    return choice->rule_given ? &choice->rule : NULL;
}

/* --problem. The input is a `const problem *`, which stays NULL where it is not given. Release it.
 */
extern const struct argp problem_parser;

/* Every setting of a benchmark. The input is `const char *[SETTING_COUNT]`, which gets the texts
 * that are given, once they are known to be valid. */
extern const struct argp settings_parser;

/* --timeout, --memory and --expansions. The input is an hdx_limits; what is not given is left. */
extern const struct argp limits_parser;

#endif
