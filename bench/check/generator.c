#include "bench/check/generator.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "bench/check/save.h"
#include "bench/support/interrupt.h"
#include "bench/support/template.h"
#include "problems/files/tools.h"
#include "support/array.h"
#include "support/error.h"

enum {
    FIRST_ON_A_RUNG = 4,
    MOST_ON_A_RUNG = 64,
    LEAST_GENERATOR_SECONDS = 10,
};

static uint64_t rung_after(uint64_t size)
{
    return size + 1 + size / 4;
}

size_ladder ladder_start(hdx_range sizes, uint32_t seed, uint64_t count)
{
    uint64_t rungs = 1;
    for (uint64_t size = sizes.low; rung_after(size) <= sizes.high; size = rung_after(size))
        rungs++;
    const uint64_t each = count ? HDX_MAX(count / rungs, 1) : FIRST_ON_A_RUNG;
    return (size_ladder){sizes, seed, .rung = sizes.low, .each = HDX_MIN(each, FIRST_ON_A_RUNG)};
}

/* A rung's sizes are taken from its top, so that the first climb reaches the greatest of all. */
generator_order ladder_next(size_ladder *self)
{
    if (self->taken == self->each) {
        self->taken = 0;
        self->rung = rung_after(self->rung);
    }
    if (self->rung > self->sizes.high) {
        self->taken = 0;
        self->rung = self->sizes.low;
        self->earlier += self->each;
        self->each = HDX_MIN(2 * self->each, MOST_ON_A_RUNG);
    }
    const uint64_t top = HDX_MIN(rung_after(self->rung) - 1, self->sizes.high);
    const generator_order order = {self->seed,
                                   top - (self->earlier + self->taken++) % (top - self->rung + 1)};
    self->seed = self->seed % LARGEST_GENERATOR_SEED + 1;
    return order;
}

/* That of the problem's first glob, so that a folder of saved failures is a folder of its tests. */
static const char *input_path(const instance_test *test, const file_problem *p, char path[PATH_MAX])
{
    const char *extension = p->files && strncmp(p->files, "*.", 2) == 0 ? p->files + 2 : "";
    const int size = (int)strcspn(extension, " \t,*?[/");
    char name[32];
    (void)snprintf(name, sizeof name, "input.%.*s", size ? size : 2, size ? extension : "in");
    return workspace_file(test->folder, name, path);
}

static bool keep_instance(void *data, const instance_data *instance, hdx_error *error)
{
    instance_test *test = data;
    if (!test->file && !(test->file = file_format.copy(instance, error)))
        return false;
    free(test->file->answer_path);
    test->file->answer_path = NULL;
    test->file->answer_digest = (hdx_digest){0};
    return true;
}

/* An instance that the problem refuses is the generator's failure. */
static bool load_instance(instance_test *test, const check_session *session, char *path,
                          hdx_error *error)
{
    /* Features play no part in a check. An empty answer stands in for the reference's. */
    file_problem plain = *as_file_problem(session->problem);
    plain.features = NULL;
    char answer[PATH_MAX];
    const int fd = open(workspace_file(test->folder, "input.ans", answer),
                        O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0 || close(fd) != 0)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot write %s", answer);
    hdx_error why;
    if (plain.base.type->load(&plain.base, &(instance_request){&path, .count = 1}, keep_instance,
                              test, &why))
        return true;
    /* Loading the saved copy gives a message with a name that lasts. */
    char *saved = why.kind == HDX_ERROR_INPUT
                      ? save_instance(session->problem, session->settings.folder, "", "damaged",
                                      &(file_instance){.path = path}, &why)
                      : NULL;
    if (!saved) {
        *error = why;
        return false;
    }
    const bool ok = !plain.base.type->load(&plain.base, &(instance_request){&saved, .count = 1},
                                           keep_instance, test, &why) ||
                    HDX_FAIL_SYSTEM(error, "cannot read what the generator printed");
    HDX_FAIL(&test->trouble, "the generator (%s) printed a damaged instance: %s", test->command,
             why.message);
    free(saved);
    return ok;
}

bool generate_test(instance_test *test, check_session *session, generator_order order,
                   hdx_error *error)
{
    if (!instance_test_open_empty(test, session, error))
        return false;
    test->size = order.size;
    test->seed = order.seed;
    const number_text seed = exact_number(test->seed), size = exact_number((double)test->size);
    const placeholder values[] = {{"seed", seed.text, false}, {"size", size.text, false}};
    test->command = template_fill(session->settings.generator, values, HDX_COUNT_OF(values), error);

    const file_problem *p = as_file_problem(session->problem);
    char path[PATH_MAX];
    const program_launch launch = {test->command, "/dev/null", input_path(test, p, path), NULL};
    const hdx_limits limits = {
        .seconds = p->tool_seconds > 0
                       ? p->tool_seconds
                       : fmax(session->settings.limits.seconds, LEAST_GENERATOR_SECONDS)};
    work_ending ending;
    if (!test->command || !runner_run_tool(session->runner, &launch, limits, &ending, error))
        return false;
    if (ending_exit_status(&ending) == 0)
        return ending.output_size == 0 || load_instance(test, session, path, error);
    reason_buffer words;
    if (!interrupt_signal())
        HDX_FAIL_SYSTEM(&test->trouble, "the generator (%s) %s", test->command,
                        tools_describe_failure(&ending, &words));
    return true;
}
