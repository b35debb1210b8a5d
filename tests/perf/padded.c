/* A solver that is slower by a known share: a plug-in, or with PROGRAM a program for the library.
 *
 * It is bfs, followed by PERCENT of the CPU time that bfs took, spent spinning, so the slowdown is
 * true by construction. With STEPS it is A* and a loop of so many steps instead, which suits counts
 * of instructions. NAP_US adds sleep, NODES adds nodes, and WRONG makes it find no solution. */
#include <time.h>
#include <unistd.h>

#include "holedox.h"

#ifndef PERCENT
#define PERCENT 0
#endif
#ifndef STEPS
#define STEPS 0
#endif
#ifndef NAP_US
#define NAP_US 0
#endif
#ifndef WRONG
#define WRONG 0
#endif
#ifndef NODES
#define NODES 0
#endif

/* Volatile, so that all builds have the same code. */
static const volatile double percent = PERCENT;
static const volatile long steps = STEPS, nap_us = NAP_US;

static double cpu_seconds(void)
{
    struct timespec time = {0};
    (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* One reading of the clock can take as long as a puzzle's padding, so what is spent beyond that is
 * taken off the next. */
static void spin(double seconds)
{
    static double owed;
    const double start = cpu_seconds();
    double spent = 0;
    for (owed += seconds; spent < owed;)
        spent = cpu_seconds() - start;
    owed -= spent;
}

static const hdx_result *solve_padded(const hdx_puzzle *puzzle)
{
    static hdx_solver *solver;
    const double start = cpu_seconds();
    hdx_error error;
    if (!solver && !(solver = hdx_solver_new(NULL, steps ? "astar-distance" : "bfs", &error)))
        return NULL;
    const hdx_result *result = hdx_solve(solver, puzzle);
    for (volatile long step = 0; step < steps; step++)
        continue;
    spin((cpu_seconds() - start) * percent / 100);
    if (nap_us)
        (void)usleep((useconds_t)nap_us);
    return result;
}

#ifdef PROGRAM
int main(void)
{
    hdx_error error;
    hdx_reader *reader = hdx_reader_from_fd(STDIN_FILENO, "input", &error);
    for (const hdx_puzzle *puzzle; reader && (puzzle = hdx_reader_next(reader, &error));) {
        const hdx_result *result = solve_padded(puzzle);
        if (!result)
            return 1;
        printf("%d\n", result->outcome == HDX_SOLVED && !WRONG ? (int)result->upper : -1);
    }
    hdx_reader_free(reader);
    return 0;
}
#else
static bool solve(hdx_run *run, const hdx_puzzle *puzzle)
{
    const hdx_result *result = solve_padded(puzzle);
    if (!result)
        return false;
    hdx_run_count(run, HDX_EXPANDED, result->counters[HDX_EXPANDED] + NODES);
    if (WRONG)
        return true;
    return result->outcome == HDX_SOLVED ? hdx_run_set_moves(run, result->moves, result->upper)
                                         : result->outcome == HDX_UNSOLVABLE;
}

static const hdx_solver_plugin padded = {.name = "padded", .solve = solve};

HDX_PLUGIN(.solver = &padded);
#endif
