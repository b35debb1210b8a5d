#include "bench/exec/command.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench/exec/plugin_guard.h"
#include "bench/support/document.h"
#include "bench/support/shell.h"

static void write_solve_command(FILE *out, const char *program, const solver_list *all,
                                const solver_config *who)
{
    escape_shell(out, program);
    (void)fputs(" solve", out);
    for (size_t i = 0; i < all->plugin_count && !who->built_in; i++) {
        (void)fputs(" --plugin ", out);
        escape_shell(out, all->plugins[i]);
    }
    (void)fputs(" --solver ", out);
    escape_shell(out, who->text);
}

void write_solver_command(FILE *out, const char *program, const solver_list *all,
                          const solver_config *who)
{
    if (who->kind == SOLVER_EXTERNAL) {
        (void)fputs("sh -c ", out);
        escape_shell(out, who->text);
        return;
    }
    write_solve_command(out, program, all, who);
    (void)fputs(" --moves", out);
}

/* The limits are the supervisor's to keep, and the plug-ins have been tried. */
static void write_own_command(FILE *out, const solver_list *all, const solver_config *who)
{
    char path[PATH_MAX];
    /* A rebuild unlinks this program's file, which only /proc then leads to. */
    if (!realpath("/proc/self/exe", path))
        (void)snprintf(path, sizeof path, "/proc/%d/exe", getpid());
    (void)fputs(PLUGIN_GUARD_OFF " exec ", out);
    write_solve_command(out, path, all, who);
    (void)fprintf(out, " --memory %" PRIu32, UINT32_MAX);
    /* Only moves that replay show an inexact solver's quality. */
    if (who->promise != HDX_PROMISE_EXACT)
        (void)fputs(" --moves", out);
}

char *program_command(const solver_list *all, const solver_config *who, hdx_error *error)
{
    document command = {0};
    if (!document_start(&command, error))
        return NULL;
    if (who->kind == SOLVER_EXTERNAL)
        (void)fputs(who->text, command.out);
    else
        write_own_command(command.out, all, who);
    if (document_finish(&command, error))
        return command.text;
    document_free(&command);
    return NULL;
}
