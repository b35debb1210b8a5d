/* A solver that is right, except on boards of three rows, where it does what $UNRULY says. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <holedox.h>

enum {
    BLOCK_BYTES = 1 << 20,
};

static bool told_to(const char *deed)
{
    const char *wanted = getenv("UNRULY");
    return wanted && strcmp(wanted, deed) == 0;
}

static void leak(size_t blocks)
{
    static void *volatile last;
    for (size_t i = 0; i < blocks; i++) {
        void **block = malloc(BLOCK_BYTES);
        if (!block)
            abort();
        memset(block, 1, BLOCK_BYTES);
        *block = last;
        last = block;
    }
}

static void leave_child(void)
{
    const pid_t child = fork();
    if (child == 0) {
        (void)setsid();
        (void)sleep(60);
        _exit(EXIT_SUCCESS);
    }
    FILE *note = fopen("pids", "a");
    if (!note || fprintf(note, "%d\n", child) < 0 || fclose(note) != 0)
        abort();
}

static void misbehave(void)
{
    if (told_to("hang"))
        (void)sleep(60);
    if (told_to("segfault")) {
        (void)signal(SIGSEGV, SIG_DFL);
        (void)raise(SIGSEGV);
    }
    if (told_to("exit"))
        _exit(EXIT_SUCCESS);
    if (told_to("eat"))
        leak(1024);
    if (told_to("leak"))
        leak(8);
    while (told_to("print"))
        (void)puts("chatter");
    if (told_to("fork"))
        leave_child();
}

static bool solve(hdx_run *run, const hdx_puzzle *puzzle)
{
    if (hdx_puzzle_rows(puzzle) == 3) {
        misbehave();
        if (told_to("illegal"))
            return hdx_run_set_moves(run, "LLUU", 4);
        if (told_to("detour"))
            return hdx_run_set_moves(run, "UULDLU", 6);
        if (told_to("deny"))
            return true;
    }
    hdx_error error;
    hdx_solver *solver = hdx_solver_new(NULL, "bfs", &error);
    if (!solver)
        return false;
    const hdx_result *result = hdx_solve(solver, puzzle);
    const bool known =
        result->outcome == HDX_UNSOLVABLE ||
        (result->outcome == HDX_SOLVED && hdx_run_set_moves(run, result->moves, result->upper));
    hdx_solver_free(solver);
    return known;
}

static const hdx_solver_plugin unruly = {"unruly", "Misbehaves to order", solve};

HDX_PLUGIN(.solver = &unruly);
