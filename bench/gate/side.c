#include "bench/gate/side.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/exec/plugin_guard.h"
#include "bench/exec/process.h"
#include "bench/support/shell.h"
#include "puzzle/puzzle.h"
#include "solvers/catalog.h"
#include "support/error.h"

#define PLUGIN_ENDING ".so"
#define PROBE_SECONDS 2.0

const char *side_name(side_id id)
{
    return id == SIDE_OLD ? "OLD" : "NEW";
}

static bool find_file(gate_side *s, hdx_error *error)
{
    const bool relative = s->folder && s->argument[0] != '/';
    char *path =
        command_of(error, "%s%s%s", relative ? s->folder : "", relative ? "/" : "", s->argument);
    if (!path)
        return false;
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
        s->path = realpath(path, NULL);
    free(path);
    return true;
}

static bool has_workers(const gate_side *s)
{
    return solver_list_problem(&s->list)->type->worker != NULL;
}

static bool names_plugin(const gate_side *s)
{
    const char *ending = strrchr(s->argument, '.');
    return has_workers(s) && ending && strcmp(ending, PLUGIN_ENDING) == 0 &&
           (s->path || !strchr(s->argument, ' '));
}

static hdx_registry *load_plugin(const gate_side *s, hdx_error *error)
{
    hdx_registry *registry = hdx_registry_new(error);
    if (registry && hdx_registry_load(registry, s->path, error))
        return registry;
    hdx_registry_free(registry);
    return NULL;
}

/* In a child, since the guard would keep it loaded here, at one address for every pair. */
static bool try_plugin(const gate_side *s, hdx_error *error)
{
    hdx_error *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return HDX_FAIL_MEMORY(error);
    HDX_FAIL_SYSTEM(shared, "cannot try the plug-in %s", s->path);
    const pid_t child = process_fork_contained();
    if (child == 0) {
        hdx_registry *registry = hdx_registry_new(shared);
        if (registry && plugin_load_guarded(registry, s->path, shared))
            shared->kind = HDX_ERROR_NONE;
        _exit(EXIT_SUCCESS);
    }
    if (child > 0)
        (void)TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    *error = *shared;
    (void)munmap(shared, sizeof *shared);
    return error->kind == HDX_ERROR_NONE;
}

/* The plug-in's solver, or else A* with its heuristic. */
static char *spec_of_plugin(const hdx_registry *registry, hdx_error *error)
{
    size_t solvers = 0, heuristics = 0;
    while (hdx_solver_at(NULL, solvers))
        solvers++;
    while (hdx_heuristic_at(NULL, heuristics))
        heuristics++;
    const hdx_solver_info *solver = hdx_solver_at(registry, solvers);
    return solver ? command_of(error, "%s", solver->name)
                  : command_of(error, "astar:heuristic=%s",
                               hdx_heuristic_at(registry, heuristics)->name);
}

static bool is_built_in(const char *spec, double *promise)
{
    hdx_error unknown;
    hdx_solver *solver = hdx_solver_new(NULL, spec, &unknown);
    if (!solver)
        return false;
    *promise = hdx_solver_promise(solver);
    hdx_solver_free(solver);
    return true;
}

static bool open_plugin(gate_side *s, const char *spec, hdx_error *error)
{
    s->kind = KIND_PLUGIN;
    if (!s->path)
        return HDX_FAIL(error, "cannot load the plug-in %s: there is no such file%s%s", s->argument,
                        s->folder ? " in the copy of " : "", s->folder ? s->title : "");
    char self[PATH_MAX];
    if (!realpath("/proc/self/exe", self))
        return HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot find this program");
    hdx_registry *registry = try_plugin(s, error) ? load_plugin(s, error) : NULL;
    if (!registry)
        return false;
    /* A built-in solver would not call the plug-in at all, so it can only be the other side's. */
    const bool own = !spec || is_built_in(spec, &s->promise);
    s->spec = own ? spec_of_plugin(registry, error) : command_of(error, "%s", spec);
    s->list.registry = registry;
    const bool ok = s->spec && solver_list_add(&s->list, SOLVER_IN_WORKER, s->spec, error) &&
                    solver_list_check(&s->list, error) &&
                    (s->words = command_of(error, "%w solve --plugin %w", self, s->path));
    s->list.registry = NULL;
    hdx_registry_free(registry);
    if (ok)
        s->promise = s->list.items[ROLE_SOLVE].promise;
    return ok;
}

/* Asks the program for its version, under the runner's limits. The runner reads only answers, so
 * the reply is put as one. */
static bool is_holedox(const gate_side *s, bool *found, hdx_error *error)
{
    gate_side probe = {.folder = s->folder, .kind = KIND_COMMAND};
    const hdx_cell corner = {0, 0}, snake[] = {corner, {0, 1}};
    hdx_puzzle *puzzle = hdx_puzzle_new(2, 2, NULL, snake, 2, corner, HDX_RULE_STRICT, error);
    const run_request request = {.instances = (const instance_data *[]){puzzle},
                                 .count = 1,
                                 .limits.seconds = PROBE_SECONDS};
    run_result reply;
    size_t done = 0;
    const bool ok =
        puzzle &&
        side_add_role(&probe,
                      command_of(error, "%s --version | grep -q '^holedox ' && echo 0", s->words),
                      error) &&
        side_start(&probe, RUNNER_ANY_CPU, 0, error) &&
        runner_run(probe.runner, &request, &reply, &done, error);
    *found = ok && done == 1 && reply.stop == HDX_STOP_SOLVED;
    side_close(&probe);
    hdx_puzzle_free(puzzle);
    return ok;
}

static bool open_program(gate_side *s, const char *spec, hdx_error *error)
{
    s->kind = KIND_COMMAND;
    s->words = s->path ? command_of(error, "%w", s->path) : command_of(error, "%s", s->argument);
    const bool one_word = s->path || !strchr(s->argument, ' ');
    const bool likely =
        has_workers(s) && (spec || (one_word && strstr(basename(s->argument), "holedox")));
    bool found = false;
    if (!s->words || (likely && !is_holedox(s, &found, error)))
        return false;
    if (found) {
        s->kind = KIND_HOLEDOX;
        if (!(s->spec = command_of(error, "%s", spec ? spec : "auto")))
            return false;
        (void)is_built_in(s->spec, &s->promise);
    }
    return side_add_role(s, side_command(s, false, error), error);
}

bool side_open(gate_side *s, const problem *p, const char *spec, double promise, hdx_error *error)
{
    s->promise = p->promise;
    solver_list_set_problem(&s->list, p);
    if (s->argument[strspn(s->argument, " \t")] == '\0')
        return HDX_FAIL(error, "a build must be a plug-in, a holedox program or a command");
    if (!find_file(s, error) || !(names_plugin(s) ? open_plugin : open_program)(s, spec, error))
        return false;
    if (promise > 0 && s->kind != KIND_PLUGIN)
        s->promise = promise;
    /* Ours says "?" where it finds no solution, so its -1 is a claim whatever it promises. */
    if (s->kind == KIND_COMMAND)
        s->list.items[ROLE_SOLVE].promise = s->promise;
    return true;
}

char *side_command(const gate_side *s, bool idle, hdx_error *error)
{
    if (s->kind == KIND_COMMAND)
        return command_of(error, "%s", s->words);
    return command_of(error, "%s%s --moves --solver %w", s->words,
                      s->kind == KIND_HOLEDOX ? " solve" : "", idle ? "bfs" : s->spec);
}

bool side_add_role(gate_side *s, char *command, hdx_error *error)
{
    const char label[] = {(char)('0' + s->list.count), '\0'};
    char *entry = !command    ? NULL
                  : s->folder ? command_of(error, "%s=cd %w || exit; %s", label, s->folder, command)
                              : command_of(error, "%s=%s", label, command);
    const bool ok = entry && solver_list_add(&s->list, SOLVER_EXTERNAL, entry, error);
    if (ok)
        s->list.items[s->list.count - 1].promise = s->list.items[ROLE_SOLVE].promise;
    free(entry);
    free(command);
    return ok;
}

void side_drop_roles(gate_side *s)
{
    side_stop(s);
    while (s->list.count > ROLE_SOLVE + 1) {
        const solver_config *last = &s->list.items[--s->list.count];
        free(last->label);
        free(last->text);
    }
}

void side_close(gate_side *s)
{
    side_stop(s);
    solver_list_free(&s->list);
    free(s->path);
    free(s->spec);
    free(s->words);
}

/* Workers are forked, and so would all have one layout. The plug-in stays loaded only in the
 * supervisor, which lets the two sides have one name, and the same addresses. */
bool side_start(gate_side *s, int cpu, size_t shift, hdx_error *error)
{
    if (s->kind != KIND_PLUGIN)
        return (s->runner = runner_start(&s->list, cpu, error)) != NULL;
    const size_t size = shift * (size_t)sysconf(_SC_PAGESIZE);
    void *gap = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    hdx_registry *registry = load_plugin(s, error);
    s->list.registry = registry;
    s->runner = registry ? runner_start(&s->list, cpu, error) : NULL;
    s->list.registry = NULL;
    hdx_registry_free(registry);
    if (gap != MAP_FAILED)
        (void)munmap(gap, size);
    return s->runner != NULL;
}

void side_stop(gate_side *s)
{
    runner_stop(s->runner);
    s->runner = NULL;
}

bool side_exited_with(const gate_side *s, const run_result *run, int status)
{
    return s->kind == KIND_HOLEDOX && run->stop == HDX_STOP_CRASH && run->exit_status == status;
}
