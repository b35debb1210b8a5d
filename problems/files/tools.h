/* The programs that a problem file names: its checker, and its command for features. */
#ifndef PROBLEMS_FILES_TOOLS_H
#define PROBLEMS_FILES_TOOLS_H

#include "problems/files/file_problem.h"

/* Refuses a tool that is not there, and gives a digest of the user's files that they name. */
bool tools_identify(const file_problem *p, hdx_digest *digest, hdx_error *error);
/* Whether they are as the problem's description has them. */
bool tools_unchanged(const problem *p, hdx_error *error);
/* Has the checker judge the run's answer. */
bool tools_check(file_run *run, hdx_error *error);
/* `plain` is the instance's unpacked path. */
bool tools_add_features(const file_problem *p, runner *helper, file_instance *instance,
                        const char *plain, hdx_error *error);
/* A runner with no solvers, for tools alone. */
runner *tools_start_runner(const file_problem *p, hdx_error *error);
/* What a tool that failed did: "exited with status 3: ...". */
const char *tools_describe_failure(const work_ending *ending, reason_buffer *words);

#endif
