#include "bench/gate/repository.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/exec/process.h"
#include "bench/exec/supervisor.h"
#include "bench/support/document.h"
#include "bench/support/interrupt.h"
#include "bench/support/scratch.h"
#include "bench/support/shell.h"
#include "support/error.h"

enum {
    NOT_RUN = -1,
    SHELL_NOT_FOUND = 127,
    LOOK_MS = 2,
};

extern const char repository_sh[];

/* Gives the exit status, or NOT_RUN where it did not exit. */
static int run_script(int output, const char *action, const char *first, const char *second)
{
    const pid_t pid = interrupt_signal() ? -1 : process_fork_contained();
    if (pid == 0) {
        const int null = open("/dev/null", O_RDWR | O_CLOEXEC);
        if (null >= 0 && dup2(null, STDIN_FILENO) >= 0 &&
            dup2(output < 0 ? null : output, STDOUT_FILENO) >= 0)
            (void)execl("/bin/sh", "sh", "-c", repository_sh, "holedox", action, first, second,
                        (char *)NULL);
        _exit(SHELL_NOT_FOUND);
    }
    if (pid < 0)
        return NOT_RUN;
    struct pollfd interrupt = {.fd = interrupt_descriptor(), .events = POLLIN};
    while (!process_has_ended(pid) && !interrupt_signal())
        (void)poll(&interrupt, 1, LOOK_MS);
    const int status = process_end(pid, NULL);
    return WIFEXITED(status) && WEXITSTATUS(status) != SHELL_NOT_FOUND && !interrupt_signal()
               ? WEXITSTATUS(status)
               : NOT_RUN;
}

/* The same, with what it printed in the malloc'ed *text. NOT_RUN comes with an error. */
static int ask(const char *action, const char *first, const char *second, char **text,
               hdx_error *error)
{
    const int fd = memfd_create("git", MFD_CLOEXEC);
    FILE *printed = fd < 0 ? NULL : fdopen(fd, "r");
    const int status = printed ? run_script(fd, action, first, second) : NOT_RUN;
    document read = {0};
    const bool ok = ((status != NOT_RUN && fseek(printed, 0, SEEK_SET) == 0) ||
                     HDX_FAIL_SYSTEM(error, "cannot run git, which builds of commits need")) &&
                    document_start(&read, error) &&
                    document_read(&read, printed, "git's output", error) &&
                    document_finish(&read, error);
    if (printed)
        (void)fclose(printed);
    else if (fd >= 0)
        (void)close(fd);
    *text = ok ? read.text : NULL;
    if (!ok)
        document_free(&read);
    return ok ? status : NOT_RUN;
}

bool repository_open(repository *r, hdx_error *error)
{
    int status = ask("top", NULL, NULL, &r->top, error);
    if (status == 0)
        status = ask("prefix", NULL, NULL, &r->prefix, error);
    if (status > 0)
        return HDX_FAIL(error, "commits can be built only from the working tree of a git "
                               "repository, and git finds none here");
    return status == 0 && (r->scratch = scratch_new(error));
}

void repository_close(repository *r)
{
    scratch_remove(r->scratch);
    free(r->top);
    free(r->prefix);
}

bool repository_is_bisecting(void)
{
    return run_script(-1, "is-bisecting", NULL, NULL) == 0;
}

bool repository_resolve(const char *revision, commit_hash *commit, hdx_error *error)
{
    char *text;
    const int status = ask("resolve", revision, NULL, &text, error);
    const size_t size = status == 0 ? strspn(text, "0123456789abcdef") : 0;
    if (size > 0)
        (void)snprintf(commit->text, sizeof commit->text, "%.*s", (int)size, text);
    free(text);
    return size > 0 || (status != NOT_RUN && HDX_FAIL(error, "git knows no commit '%s'", revision));
}

char *repository_line(const char *older, const char *newer, hdx_error *error)
{
    commit_hash first, last;
    char *text = NULL;
    if (!repository_resolve(older, &first, error) || !repository_resolve(newer, &last, error))
        return NULL;
    if (run_script(-1, "is-ancestor", first.text, last.text) != 0)
        HDX_FAIL(error,
                 "%s does not descend from %s; 'git merge-base' gives the last commit that "
                 "they share",
                 newer, older);
    else if (ask("line", first.text, last.text, &text, error) == 0)
        return text;
    else
        HDX_FAIL_SYSTEM(error, "git cannot list the commits from %s to %s", older, newer);
    free(text);
    return NULL;
}

/* Copies have names of one length, since a path can change a build's layout. */
static build_result copy_and_build(repository *r, const char *action, const char *source,
                                   build_recipe recipe, const char *title, build_copy *copy,
                                   hdx_error *error)
{
    char number[24];
    (void)snprintf(number, sizeof number, "%06zu", r->copies++);
    if (!(copy->root = command_of(error, "%s/%s", r->scratch, number)) ||
        !(copy->folder = command_of(error, "%s/%s", copy->root, r->prefix)))
        return BUILD_FAILED;
    if (run_script(-1, action, copy->root, source) != 0) {
        HDX_FAIL_SYSTEM(error, "cannot copy %s to %s", title, copy->root);
        return BUILD_FAILED;
    }
    if (!recipe.command)
        return built_check(r, copy, recipe, title, error);
    (void)clock_gettime(CLOCK_REALTIME_COARSE, &copy->started);
    const int status = built_make_stale(copy, recipe.built, error)
                           ? ask("build", copy->root, recipe.command, &copy->log, error)
                           : NOT_RUN;
    if (status == 0)
        return built_check(r, copy, recipe, title, error);
    if (status == NOT_RUN)
        return BUILD_FAILED;
    HDX_FAIL(error, "%s does not build with '%s'", title, recipe.command);
    return BUILD_BROKEN;
}

build_result build_revision(repository *r, const char *commit, build_recipe recipe,
                            const char *title, build_copy *copy, hdx_error *error)
{
    return copy_and_build(r, "copy-commit", commit, recipe, title, copy, error);
}

build_result build_working_tree(repository *r, const build_copy *other, build_recipe recipe,
                                build_copy *copy, hdx_error *error)
{
    return copy_and_build(r, "copy-tree", other->root, recipe, WORKING_TREE, copy, error);
}

void build_remove(build_copy *copy)
{
    scratch_remove(copy->root);
    free(copy->folder);
    free(copy->log);
    *copy = (build_copy){0};
}
