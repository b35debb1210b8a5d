#include "bench/run/crew.h"

#include <sched.h>
#include <stdlib.h>

#include "support/error.h"

static bool add_runner(crew *team, const lineup *all, int cpu, hdx_error *error)
{
    runner *added = runner_start(all, cpu, error);
    if (added)
        team->runners[team->count++] = added;
    return added != NULL;
}

bool crew_start(crew *team, const lineup *all, size_t jobs, hdx_error *error)
{
    *team = (crew){.runners = calloc(jobs, sizeof(runner *))};
    if (!team->runners)
        return HDX_FAIL_MEMORY(error);
    if (jobs == 1)
        return add_runner(team, all, RUNNER_ANY_CPU, error);
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot tell which CPUs may be used");
    /* Linux usually numbers every core before the second thread of any. */
    for (size_t cpu = 0; cpu < CPU_SETSIZE && team->count < jobs; cpu++)
        if (CPU_ISSET(cpu, &allowed) && !add_runner(team, all, (int)cpu, error))
            return false;
    return true;
}

void crew_stop(crew *team)
{
    for (size_t i = 0; i < team->count; i++)
        runner_stop(team->runners[i]);
    free(team->runners);
    *team = (crew){0};
}
