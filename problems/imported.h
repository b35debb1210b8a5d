/* The problem of runs that were made elsewhere. Its instances are names with features, and nothing
 * can be run on them. docs/results-format.md gives the members of its description. */
#ifndef PROBLEMS_IMPORTED_H
#define PROBLEMS_IMPORTED_H

#include "bench/problem/problem.h"

/* Copies the description. */
const problem *imported_problem(const json_t *description, hdx_error *error);

/* Whether a metric's name may have the byte. Such a name needs no escaping in JSON. */
bool is_metric_letter(char byte);

#endif
