/* The keys of a problem file. */
#ifndef PROBLEMS_FILES_KEYS_H
#define PROBLEMS_FILES_KEYS_H

#include "problems/files/file_problem.h"

#define METRIC_KEY "metric."

/* Whether its value is a pattern or a command, which has comments and quotes of its own. */
bool problem_key_is_verbatim(const char *key);
/* Both texts must outlive the problem. */
bool problem_key_set(file_problem *p, const char *key, const char *value, hdx_error *error);
/* After the last key: refuses keys that contradict each other, and fills in the defaults. */
bool problem_keys_finish(file_problem *p, hdx_error *error);

#endif
