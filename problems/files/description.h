/* A file problem from its description, which is a problem file or a member of a results file. */
#ifndef PROBLEMS_FILES_DESCRIPTION_H
#define PROBLEMS_FILES_DESCRIPTION_H

#include "problems/files/file_problem.h"

/* Every convention, up to a NULL. */
extern const convention *const conventions[];

const problem *file_problem_built_in(const convention *base, hdx_error *error);
/* Closes the file. */
const problem *file_problem_read(FILE *file, const char *path, hdx_error *error);
const problem *file_problem_described(const json_t *description, hdx_error *error);
bool file_problem_same(const problem *a, const problem *b, hdx_error *why);
void file_problem_free(problem *p);

#endif
