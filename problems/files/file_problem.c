/* Handing a file to a program, and judging what it printed. */
#include "problems/files/file_problem.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "bench/exec/command.h"
#include "bench/exec/runner.h"
#include "bench/support/interrupt.h"
#include "bench/support/shell.h"
#include "bench/support/template.h"
#include "problems/files/description.h"
#include "problems/files/discovery.h"
#include "problems/files/patterns.h"
#include "problems/files/tools.h"
#include "problems/files/unpack.h"
#include "support/array.h"
#include "support/error.h"

static bool fits_program(const instance_data *file, hdx_error *why)
{
    return file_instance_unchanged(file, true, why);
}

static char *fill_command(const char *pattern, const char *input, placeholder scratch,
                          uint32_t seed, hdx_error *error)
{
    const number_text number = exact_number(seed);
    const placeholder values[] = {{"instance", input, true},
                                  scratch,
                                  {"output", "/dev/stdout", false},
                                  {"seed", number.text, false}};
    if (input || !template_names(pattern, "instance"))
        return template_fill(pattern, values, HDX_COUNT_OF(values), error);
    HDX_FAIL(error, "'%s' has {instance}, but no file is named", pattern);
    return NULL;
}

static bool prepare(const problem *p, const instance_data *const *instances, size_t count,
                    program_call *call, hdx_error *error)
{
    (void)count;
    const file_problem *self = as_file_problem(p);
    const file_instance *file = instances[0];
    workspace *place = runner_workspace(call->runner);
    program_launch *launch = &call->launch;
    char scratch[PATH_MAX];
    call->instance = NULL;
    /* Without a file, commands run as they are, in the user's own folder. */
    if (file->path &&
        !((call->instance = unpack_instance(self, call->runner, file, call->input_room, error)) &&
          (launch->folder = workspace_mirror(place, error))))
        return false;
    launch->input =
        !file->path || template_names(call->pattern, "instance") ? "/dev/null" : call->instance;
    launch->output = p->has_answers || patterns_exist(self)
                         ? workspace_file(place->root, WORKSPACE_OUTPUT, call->output_room)
                         : OUTPUT_DISCARDED;
    return workspace_clear(place, WORKSPACE_TEMPORARY, error) &&
           (launch->command = fill_command(
                call->pattern, call->instance,
                (placeholder){"scratch", workspace_file(place->root, WORKSPACE_TEMPORARY, scratch),
                              true},
                call->seed, error));
}

void file_run_blame(file_run *run, hdx_stop stop, const char *format, ...)
{
    char *text = run->call->reasons->text;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof run->call->reasons->text, format, arguments);
    va_end(arguments);
    make_printable(text);
    run->result.stop = stop;
    run->result.reason = text;
    run->result.lower = NO_BOUND;
    run->result.upper = NO_SOLUTION;
}

static bool judge(file_run *run, hdx_error *error)
{
    const file_problem *p = run->problem;
    run_result *made = &run->result;
    const bool finished = made->stop == HDX_STOP_SOLVED;
    if ((patterns_exist(p) && !patterns_read(run, error)) ||
        (finished && p->convention->read && !p->convention->read(run, error)) ||
        (p->checker && isfinite(made->answer) && !hdx_stop_is_fault(made->stop) &&
         !tools_check(run, error)))
        return false;
    if (isfinite(made->answer) && cost_exceeds(&p->base, made->lower, made->answer))
        file_run_blame(
            run, HDX_STOP_WRONG_ANSWER, "reported a bound of %s, which its own answer of %s breaks",
            cost_text(&p->base, made->lower).text, cost_text(&p->base, made->answer).text);
    else if (!finished)
        made->answer = NO_ANSWER;
    else if (made->stop == HDX_STOP_SOLVED && p->base.goal != GOAL_EQUAL && !made->checker_failed &&
             run->call->who->promise == HDX_PROMISE_EXACT)
        made->lower = fmax(made->lower, made->answer);
    return true;
}

static bool read_output(const problem *p, const instance_data *const *instances, size_t count,
                        program_output *output, run_result *results, size_t *done, hdx_error *error)
{
    (void)count;
    const file_problem *self = as_file_problem(p);
    const file_instance *file = instances[0];
    const int status = ending_exit_status(output->ending);
    hdx_error why;
    if (!file_instance_unchanged(file, false, &why))
        return HDX_FAIL(error, "after a run of '%s', an instance is not as it was: %s",
                        output->who->label, why.message);
    file_run run = {self,
                    file,
                    output->call->instance,
                    output->call->launch.output,
                    output,
                    .result = status != NO_EXIT_STATUS && self->finished.has[status]
                                  ? result_of_stop(HDX_STOP_SOLVED, NULL)
                                  : result_of_ending(output->ending, output->reasons)};
    /* The program may have changed the copy that its answer is held against. */
    char room[PATH_MAX];
    if ((file->path && !unpack_instance(self, output->call->runner, file, room, error)) ||
        !judge(&run, error))
        return false;
    output->past_faults = false;
    results[0] = run.result;
    *done = !interrupt_signal();
    return true;
}

static bool reproduce(FILE *out, const reproduction *run, hdx_error *error)
{
    const file_problem *p = as_file_problem(solver_list_problem(run->all));
    const file_instance *file = run->instances[0];
    const bool piped = file->path && needs_unpacking(p, file);
    char *source = piped ? unpack_command(p, file, error) : NULL;
    char *command =
        source || !piped
            ? fill_command(run->who->text, piped ? "/dev/stdin" : file->path,
                           (placeholder){"scratch", "${TMPDIR:?}", false}, run->seed, error)
            : NULL;
    const bool ok = command != NULL;
    if (ok) {
        (void)fprintf(
            out, "%s%s%sHOLEDOX_SEED=%" PRIu32 " sh -c ", source ? source : "", source ? " | " : "",
            strstr(command, "TMPDIR") ? "TMPDIR=$(mktemp -d -p " P_tmpdir ") " : "", run->seed);
        escape_shell(out, command);
    }
    if (ok && file->path && !piped && !template_names(run->who->text, "instance")) {
        (void)fputs(" <", out);
        escape_shell(out, file->path);
    }
    free(source);
    free(command);
    return ok;
}

/* The command that prints the features is one step, and a file's size needs none. */
static uint64_t feature_steps(const problem *p, const char *attribute)
{
    return as_file_problem(p)->features && !is_reserved_key(attribute);
}

const problem_type file_type = {
    .noun = "instance",
    .format = &file_format,
    .view = &file_view,
    .uses_files = true,
    .load = files_load,
    .fits_program = fits_program,
    .prepare = prepare,
    .read = read_output,
    .reproduce = reproduce,
    .feature_steps = feature_steps,
    .same = file_problem_same,
    .is_ready = tools_unchanged,
    .free = file_problem_free,
};
