/* Answers and metrics, as the patterns of a problem file find them in the lines of an output. */
#ifndef PROBLEMS_FILES_PATTERNS_H
#define PROBLEMS_FILES_PATTERNS_H

#include "problems/files/file_problem.h"

/* The text must outlive the pattern. */
bool pattern_compile(line_pattern *pattern, const char *text, bool needs_group, hdx_error *error);
bool patterns_exist(const file_problem *p);
/* Adds the metrics and the bound to the run's result, and its answer if that has a pattern. A run
 * that was cut short keeps its stop, and its answer is then its best so far. */
bool patterns_read(file_run *run, hdx_error *error);

#endif
