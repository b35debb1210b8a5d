#include "problems/files/tools.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#include "bench/exec/runner.h"
#include "bench/records/digests.h"
#include "bench/records/lines.h"
#include "bench/support/clock.h"
#include "bench/support/command_files.h"
#include "bench/support/interrupt.h"
#include "bench/support/shell.h"
#include "bench/support/template.h"
#include "generators/support/lines.h"
#include "problems/files/words.h"
#include "support/array.h"

enum {
    LEAST_CHECKER_SECONDS = 10,
    FEATURE_SECONDS = 600,
    MOST_FEATURES = 10000,
};

runner *tools_start_runner(const file_problem *p, hdx_error *error)
{

    return runner_start(&(solver_list){.problem = &p->base}, RUNNER_ANY_CPU, error);
}

const char *tools_describe_failure(const work_ending *ending, reason_buffer *words)
{
    const run_result failed = result_of_ending(ending, words);
    return result_reason(&failed);
}

/* Only the shell knows its keywords and the commands that it has built in. */
static bool shell_knows(const file_problem *p, const char *word, bool *known, hdx_error *error)
{
    char found[PATH_MAX];
    if ((*known = find_on_path(word, found)))
        return true;
    work_ending ending;
    char *question = command_of(error, "command -v %w", word);
    runner *helper = question ? tools_start_runner(p, error) : NULL;
    const bool ok = helper && runner_run_tool(helper, &(program_launch){.command = question},
                                              (hdx_limits){0}, &ending, error);
    *known = ok && ending_exit_status(&ending) == 0;
    runner_stop(helper);
    free(question);
    return ok;
}

static bool check_line_ends(const char *path, hdx_error *error)
{
    char line[256] = "";
    FILE *file = fopen(path, "re");
    const bool is_script = file && fgets(line, sizeof line, file) && strncmp(line, "#!", 2) == 0;
    if (file)
        (void)fclose(file);
    return !is_script || !strchr(line, '\r') ||
           HDX_FAIL(error, "%s cannot be run, since its lines end in CRLF; save it with LF", path);
}

static bool check_file(const file_problem *p, const char *key, const char *word, int mode,
                       hdx_error *error)
{
    char room[PATH_MAX];
    const char *path = *word == '/' ? word : workspace_file(p->folder, word, room);
    if (access(path, mode) == 0)
        return mode != X_OK || check_line_ends(path, error);
    return HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "'%s' names %s, which cannot be %s", key, path,
                          mode == X_OK ? "run" : "read");
}

/* An interpreter that lacks its script may exit with 1, which would reject every answer. */
static bool is_script(const char *word)
{
    const char *dot = word ? strrchr(word, '.') : NULL;
    return dot && isalpha((unsigned char)dot[1]) && *word != '-' &&
           !word[strspn(word, SHELL_PLAIN)] && !strpbrk(word, "=:");
}

static bool check_present(const file_problem *p, const char *key, const char *command,
                          hdx_error *error)
{
    size_t plain = strcspn(command, "{<>|;&$`(*?[");
    while (command[plain] == '{' && plain > 0 && command[plain - 1] != ' ')
        plain--;
    char *start = strndup(command, plain);
    if (!start)
        return HDX_FAIL_MEMORY(error);
    char **words = shell_split(start);
    bool known = true, ok = true;
    if (words && strchr(words[0], '/'))
        ok = check_file(p, key, words[0], X_OK, error);
    else if (words)
        ok =
            shell_knows(p, words[0], &known, error) &&
            (known ||
             HDX_FAIL(error,
                      "'%s' names %s, which is not on PATH; for a file beside this one, write ./%s",
                      key, words[0], words[0])) &&
            (!is_script(words[1]) || check_file(p, key, words[1], R_OK, error));
    free(words);
    free(start);
    return ok;
}

/* Programs on PATH may differ among the machines of a cluster. */
static bool add_to_digest(void *data, const char *name, const char *path, hdx_error *error)
{
    hdx_digest *all = data, both[2] = {*all};
    char found[PATH_MAX];
    if (!strchr(name, '/') && find_on_path(name, found) && strcmp(found, path) == 0)
        return true;
    if (!digest_file(path, &both[1], error))
        return false;
    const XXH128_hash_t hash = XXH3_128bits(both, sizeof both);
    *all = (hdx_digest){hash.high64, hash.low64};
    return true;
}

static bool identify_tool(const file_problem *p, const char *key, const char *command,
                          hdx_digest *digest, hdx_error *error)
{
    if (!command)
        return true;
    char *in_folder = check_present(p, key, command, error)
                          ? command_of(error, "cd %w; %s", p->folder, command)
                          : NULL;
    const bool ok = in_folder && visit_command_files(in_folder, add_to_digest, digest, error);
    free(in_folder);
    return ok;
}

bool tools_identify(const file_problem *p, hdx_digest *digest, hdx_error *error)
{
    *digest = (hdx_digest){0};
    return identify_tool(p, "checker", p->checker, digest, error) &&
           identify_tool(p, "features", p->features, digest, error);
}

bool tools_unchanged(const problem *p, hdx_error *error)
{
    const file_problem *self = as_file_problem(p);
    hdx_digest then, now;
    return !self->checker ||
           (member_digest(json_object_get(p->description, "tools"), &then, error) &&
            (self->folder || HDX_FAIL(error, "the problem has no \"folder\"")) &&
            tools_identify(self, &now, error) &&
            (digest_order(then, now) == 0 ||
             HDX_FAIL(error, "the checker of %s, in %s, has changed", p->name, self->folder)));
}

static bool run_checker(const file_run *run, work_ending *ending, hdx_error *error)
{
    const file_problem *p = run->problem;
    runner *helper = run->call->call->runner;
    char scratch[PATH_MAX];
    const number_text seed = exact_number(run->call->call->seed);
    const number_text cost = answer_is_digest(run->result.answer)
                                 ? (number_text){"none"}
                                 : exact_number(cost_as_value(&p->base, run->result.answer));
    const placeholder values[] = {
        {"instance", run->input, true},
        {"output", run->output, true},
        {"answer", file_run_answer(run) ? file_run_answer(run) : "/dev/null", true},
        {"scratch", workspace_file(runner_workspace(helper)->root, WORKSPACE_TEMPORARY, scratch),
         true},
        {"seed", seed.text, false},
        {"cost", cost.text, false},
    };
    const double seconds = p->tool_seconds > 0
                               ? p->tool_seconds
                               : fmax(run->call->limits.seconds, LEAST_CHECKER_SECONDS);
    char *command = template_fill(p->checker, values, HDX_COUNT_OF(values), error);
    const program_launch launch = {
        command, template_names(p->checker, "output") ? "/dev/null" : run->output, NULL, p->folder};
    const bool ok =
        command && workspace_clear(runner_workspace(helper), WORKSPACE_TEMPORARY, error) &&
        runner_run_tool(helper, &launch, (hdx_limits){.seconds = seconds}, ending, error);
    free(command);
    return ok;
}

bool tools_check(file_run *run, hdx_error *error)
{
    work_ending ending;
    if (!run_checker(run, &ending, error))
        return false;
    run_result *made = &run->result;
    const int status = ending_exit_status(&ending);

    if (status != NO_EXIT_STATUS && run->problem->accepts.has[status]) {
        made->upper = made->answer;
    } else if (made->stop != HDX_STOP_SOLVED) {
        /* A program that was stopped may have printed half of a solution. */
        return true;
    } else if (status != NO_EXIT_STATUS && run->problem->rejects.has[status]) {
        file_run_blame(run, HDX_STOP_WRONG_ANSWER, "was rejected by the checker");
        reason_quote_line(run->call->reasons,
                          *ending.complaint ? ending.complaint
                                            : runner_tool_output(run->call->call->runner, &ending));
    } else {
        reason_buffer words;
        file_run_blame(run, HDX_STOP_SOLVED, "the checker %s",
                       tools_describe_failure(&ending, &words));
        made->checker_failed = true;
        made->answer = NO_ANSWER;
        made->words = NULL;
    }
    return true;
}

static bool add_feature(file_instance *instance, char *line, hdx_error *error)
{
    const char *name = lines_trim(strsep(&line, "=")), *value = line ? lines_trim(line) : "";
    double number;
    if (strcasecmp(value, "nan") == 0 || strcmp(value, "?") == 0)
        return true;
    if (!*name || name[strspn(name, SHELL_PLAIN)] || strchr(name, ',') ||
        !read_decimal(value, &number))
        return HDX_FAIL(error, "printed '%.60s%s%.60s', which is not NAME=NUMBER", name,
                        line ? "=" : "", value);
    return (json_object_size(instance->features) < MOST_FEATURES ||
            HDX_FAIL(error, "printed more than %d features", MOST_FEATURES)) &&
           file_instance_add_feature(instance, name, json_real(number), error);
}

bool tools_add_features(const file_problem *p, runner *helper, file_instance *instance,
                        const char *plain, hdx_error *error)
{
    work_ending ending;
    char *command = template_fill(p->features, &(placeholder){"instance", plain, true}, 1, error);
    const program_launch launch = {
        command, template_names(p->features, "instance") ? "/dev/null" : plain, NULL, p->folder};
    const hdx_limits limits = {.seconds = p->tool_seconds > 0 ? p->tool_seconds : FEATURE_SECONDS};
    bool ok = command && runner_run_tool(helper, &launch, limits, &ending, error);
    free(command);
    if (!ok)
        return false;
    hdx_error cause;
    reason_buffer words;
    ok = ending_exit_status(&ending) == 0 ||
         HDX_FAIL(&cause, "%s",
                  interrupt_signal() ? "was interrupted" : tools_describe_failure(&ending, &words));
    for (char *rest = runner_tool_output(helper, &ending), *line;
         ok && (line = strsep(&rest, "\r\n"));)
        ok = !*lines_trim(line) || add_feature(instance, line, &cause);
    instance->feature_seconds = (double)ending.wall_ns / NS_PER_SECOND;
    return ok ||
           HDX_FAIL(error, "%s: the command for features failed: %s", instance->id, cause.message);
}
