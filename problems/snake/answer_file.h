/* A judge's NAME.ans, beside NAME.in: a line for each case, which ends in its answer. */
#ifndef PROBLEMS_SNAKE_ANSWER_FILE_H
#define PROBLEMS_SNAKE_ANSWER_FILE_H

#include "holedox.h"

typedef struct answer_file answer_file;

/* *file is NULL where the input is no NAME.in, or has no such file beside it. */
bool answer_file_open(answer_file **file, const char *input, hdx_error *error);
bool answer_file_next(answer_file *file, int64_t *answer, hdx_error *error);
/* Fails if answers are left over. */
bool answer_file_end(answer_file *file, hdx_error *error);
void answer_file_close(answer_file *file);

#endif
