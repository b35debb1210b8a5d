#include "bench/exec/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/array.h"

typedef struct {
    process_visitor *visit;
    void *data;
    pid_t parent;
} child_search;

static void offer_to_oom_killer(void)
{
    static const char most[] = "1000";
    const int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (score < 0)
        return;
    const ssize_t written = write(score, most, sizeof most - 1);
    (void)written;
    (void)close(score);
}

void process_reset_signals(void)
{
    for (int number = 1; number < SIGRTMIN; number++)
        (void)signal(number, SIG_DFL);
}

bool process_contain(pid_t parent)
{
    (void)setpgid(0, 0);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
        return false;
    sigset_t none;
    (void)sigemptyset(&none);
    (void)sigprocmask(SIG_SETMASK, &none, NULL);
    offer_to_oom_killer();
    return true;
}

pid_t process_fork_contained(void)
{
    const pid_t parent = getpid();
    const pid_t pid = fork();
    if (pid != 0)
        return pid;
    process_reset_signals();
    if (!process_contain(parent))
        _exit(EXIT_FAILURE);
    return 0;
}

/* Calls `visit` with each name in the folder that is a number above 0. */
static void visit_folder(const char *path, process_visitor *visit, void *data)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const pid_t number = (pid_t)strtol(entry->d_name, NULL, 10);
        if (number > 0)
            visit(data, number);
    }
    (void)closedir(folder);
}

static void note_highest(void *highest, int fd)
{
    *(int *)highest = HDX_MAX(*(int *)highest, fd);
}

void process_close_descriptors(int kept, int also_kept)
{
    int highest = 0;
    visit_folder("/proc/self/fd", note_highest, &highest);
    for (int fd = STDERR_FILENO + 1; fd <= highest; fd++)
        if (fd != kept && fd != also_kept)
            (void)close(fd);
}

int process_end(pid_t pid, struct rusage *usage)
{
    /* Until it is waited for, neither number can pass to another process. */
    (void)kill(-pid, SIGKILL);
    (void)kill(pid, SIGKILL);
    int status = 0;
    (void)TEMP_FAILURE_RETRY(wait4(pid, &status, 0, usage));
    return status;
}

void process_allow_stack(uint64_t bytes)
{
    struct rlimit stack, space;
    if (getrlimit(RLIMIT_STACK, &stack) != 0 || getrlimit(RLIMIT_AS, &space) != 0)
        return;
    /* The C library reserves as much for each of a program's threads, which must not fail. */
    const uint64_t memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t most = HDX_MIN(HDX_MIN(memory / 2, space.rlim_cur / 16), stack.rlim_max);
    stack.rlim_cur = HDX_MAX(stack.rlim_cur, (rlim_t)HDX_MIN(bytes, most));
    (void)setrlimit(RLIMIT_STACK, &stack);
}

void process_visit_threads(pid_t pid, process_visitor *visit, void *data)
{
    char path[32];
    (void)snprintf(path, sizeof path, "/proc/%d/task", pid);
    visit_folder(path, visit, data);
}

static void visit_children_of_thread(void *data, pid_t thread)
{
    const child_search *search = data;
    char path[64];
    (void)snprintf(path, sizeof path, "/proc/%d/task/%d/children", search->parent, thread);
    FILE *list = fopen(path, "re");
    if (!list)
        return;
    char *word = NULL;
    size_t capacity = 0;
    while (getdelim(&word, &capacity, ' ', list) > 0) {
        const pid_t child = (pid_t)strtol(word, NULL, 10);
        if (child > 0)
            search->visit(search->data, child);
    }
    free(word);
    (void)fclose(list);
}

void process_visit_children(pid_t pid, process_visitor *visit, void *data)
{
    process_visit_threads(pid, visit_children_of_thread, &(child_search){visit, data, pid});
}

bool process_has_threads(void)
{
    /* A folder has two links, and one more for each folder in it. */
    struct stat threads;
    return stat("/proc/self/task", &threads) == 0 && threads.st_nlink > 3;
}

bool process_has_ended(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

bool process_has_children(void)
{
    siginfo_t info;
    return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0;
}
