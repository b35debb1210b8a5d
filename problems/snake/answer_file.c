#include "problems/snake/answer_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "generators/support/lines.h"
#include "problems/snake/answers.h"

struct answer_file {
    text_lines lines;
    char path[];
};

bool answer_file_open(answer_file **file, const char *input, hdx_error *error)
{
    const char *dot = strrchr(input, '.');
    *file = NULL;
    if (!dot || strcmp(dot, ".in") != 0)
        return true;
    answer_file *made = calloc(1, sizeof *made + strlen(input) + sizeof "s");
    if (!made)
        return HDX_FAIL_MEMORY(error);
    memcpy(mempcpy(made->path, input, (size_t)(dot - input)), ".ans", sizeof ".ans");
    made->lines.name = made->path;
    made->lines.file = fopen(made->path, "re");
    const bool ok = made->lines.file || errno == ENOENT ||
                    HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot open %s", made->path);
    if (made->lines.file)
        *file = made;
    else
        free(made);
    return ok;
}

bool answer_file_next(answer_file *file, int64_t *answer, hdx_error *error)
{
    char *line = lines_next(&file->lines, error);
    if (!line)
        return !error->kind &&
               LINES_FAIL(&file->lines, error, "there are fewer answers than cases");
    const work_ending ending = {.stop = HDX_STOP_CRASH, .output_size = strlen(line)};
    run_result read;
    reason_buffer unused;
    (void)answers_read(line, &ending, 1, &read, &unused);
    *answer = answer_of_cost(read.answer);
    return hdx_stop_is_answer(read.stop) ||
           LINES_FAIL(&file->lines, error, "the line does not end in an answer");
}

bool answer_file_end(answer_file *file, hdx_error *error)
{
    if (lines_next(&file->lines, error))
        return LINES_FAIL(&file->lines, error, "there are more answers than cases");
    return !error->kind;
}

void answer_file_close(answer_file *file)
{
    if (file)
        (void)fclose(file->lines.file);
    free(file);
}
