/* Finding a problem by its name, its file or its description. */
#include <string.h>

#include "problems/files/description.h"
#include "problems/imported.h"
#include "problems/snake/snake.h"
#include "support/array.h"
#include "support/error.h"
#include "support/names.h"

#define PROBLEM(name) extern const convention name##_convention;
#include <problems.def>
#undef PROBLEM

const convention *const conventions[] = {
#define PROBLEM(name) &name##_convention,
#include <problems.def>
#undef PROBLEM
    NULL,
};

const problem *problem_default(void)
{
    return &snake_problem;
}

const char *problem_name_at(size_t index, const char **summary)
{
    if (index >= HDX_COUNT_OF(conventions))
        return NULL;
    *summary = index ? conventions[index - 1]->summary
                     : "The fewest moves that bring a snake's head to the exit (the default)";
    return index ? conventions[index - 1]->name : snake_problem.name;
}

static const char *name_at(const void *list, size_t index)
{
    (void)list;
    const char *summary;
    return problem_name_at(index, &summary);
}

static const hdx_names problem_names = {"problem", "built-in problems", name_at, NULL};

bool problem_is_built_in(const char *name)
{
    size_t index;
    return hdx_names_match(problem_names, name, &index, &(hdx_error){0});
}

const problem *problem_open(const char *name_or_path, hdx_error *error)
{
    size_t index = 0;
    if (!name_or_path || hdx_names_match(problem_names, name_or_path, &index, error))
        return index ? file_problem_built_in(conventions[index - 1], error) : &snake_problem;
    FILE *file = fopen(name_or_path, "re");
    if (file)
        return file_problem_read(file, name_or_path, error);
    HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot open the problem file %s", name_or_path);
    hdx_names_list(problem_names, error);
    return NULL;
}

const problem *problem_described(const json_t *description, hdx_error *error)
{
    return json_object_get(description, "imported") ? imported_problem(description, error)
                                                    : file_problem_described(description, error);
}
