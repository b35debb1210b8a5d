#include "bench/gate/revision.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/exec/process.h"
#include "bench/exec/supervisor.h"
#include "bench/support/interrupt.h"
#include "bench/support/scratch.h"
#include "bench/support/shell.h"
#include "support/error.h"

enum {
    SHELL_NOT_FOUND = 127,
    LOOK_MS = 10,
};

/* In these scripts $1 is the scratch folder. The two copies have names of one length, since a path
 * can change a build's layout. */

static const char check_repository[] = "git rev-parse --show-toplevel >/dev/null";
static const char check_revision[] =
    "git rev-parse -q --verify --end-of-options \"$2^{commit}\" >\"$1/commit\"";

/* An index of its own leaves the user's alone. Unlike `git archive`, it omits no file. */
static const char copy_trees[] =
    "set -e; prefix=$(git rev-parse --show-prefix); cd \"./$(git rev-parse --show-cdup)\"\n"
    "mkdir \"$1/old\" \"$1/new\"\n"
    "ln -s \"old/$prefix\" \"$1/OLD\"; ln -s \"new/$prefix\" \"$1/NEW\"\n"
    "reader='git -c core.fsmonitor=false -c core.splitIndex=false -c core.sparseCheckout=false'\n"
    "$reader ls-files -z --cached --others --exclude-standard >\"$1/files\"\n"
    "tar -cf \"$1/tree\" --null -T \"$1/files\" --ignore-failed-read --warning=no-failed-read\n"
    "tar -xf \"$1/tree\" -C \"$1/new\"; rm \"$1/tree\"\n"
    "export GIT_INDEX_FILE=\"$1/index\"\n"
    "$reader -c core.hooksPath=/dev/null read-tree \"$(cat \"$1/commit\")\"\n"
    "$reader checkout-index --all --prefix=\"$1/old/\"\n"
    "mkdir -p \"$1/old/$prefix\" \"$1/new/$prefix\"";

/* A build that calls git must not find the user's repository, as it would from within a hook. */
static const char build_copy[] =
    "unset $(git rev-parse --local-env-vars); export GIT_CEILING_DIRECTORIES=\"$1\"\n"
    "cd \"$2\" && sh -c \"$3\" >\"$1/log\" 2>&1 || { tail -n 20 \"$1/log\" >&2; exit 1; }";

/* Gives the exit status, or -1 where it did not exit. Nothing reaches standard output. */
static int run_script(const char *script, const char *first, const char *second, const char *third)
{
    const pid_t pid = interrupt_signal() ? -1 : process_fork_contained();
    if (pid == 0) {
        const int null = open("/dev/null", O_RDWR | O_CLOEXEC);
        if (null >= 0 && dup2(null, STDIN_FILENO) >= 0 && dup2(null, STDOUT_FILENO) >= 0)
            (void)execl("/bin/sh", "sh", "-c", script, "sh", first, second, third, (char *)NULL);
        _exit(SHELL_NOT_FOUND);
    }
    if (pid < 0)
        return -1;
    struct pollfd interrupt = {.fd = interrupt_descriptor(), .events = POLLIN};
    while (!process_has_ended(pid) && !interrupt_signal())
        (void)poll(&interrupt, 1, LOOK_MS);
    const int status = process_end(pid, NULL);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static bool make_copies(revision_builds *builds, const char *revision, hdx_error *error)
{
    const int status = run_script(check_repository, NULL, NULL, NULL);
    if (status == SHELL_NOT_FOUND || status < 0)
        return HDX_FAIL_SYSTEM(error, "cannot run git, which --against needs");
    if (status != 0)
        return HDX_FAIL(error, "--against works only in the working tree of a git repository");
    if (!(builds->scratch = scratch_new(error)))
        return false;
    if (run_script(check_revision, builds->scratch, revision, NULL) != 0)
        return HDX_FAIL(error, "git knows no commit '%s'", revision);
    bool ok = run_script(copy_trees, builds->scratch, NULL, NULL) == 0;
    for (side_id id = 0; ok && id < SIDE_COUNT; id++) {
        char *link = command_of(error, "%s/%s", builds->scratch, side_name(id));
        ok = link && (builds->folders[id] = realpath(link, NULL));
        free(link);
    }
    return ok || HDX_FAIL_SYSTEM(error, "cannot copy the two trees to %s", builds->scratch);
}

bool revision_build(revision_builds *builds, const char *revision, const char *build,
                    hdx_error *error)
{
    if (!make_copies(builds, revision, error))
        return false;
    for (side_id id = 0; build && id < SIDE_COUNT; id++) {
        if (run_script(build_copy, builds->scratch, builds->folders[id], build) == 0)
            continue;
        builds->new_is_broken = id == SIDE_NEW;
        return HDX_FAIL(error, "%s does not build with '%s'",
                        id == SIDE_NEW ? "the working tree" : revision, build);
    }
    return true;
}

void revision_builds_free(revision_builds *builds)
{
    scratch_remove(builds->scratch);
    free(builds->folders[SIDE_OLD]);
    free(builds->folders[SIDE_NEW]);
}

bool revision_is_bisecting(void)
{
    return run_script("test -f \"$(git rev-parse --git-path BISECT_START 2>/dev/null)\"", NULL,
                      NULL, NULL) == 0;
}
