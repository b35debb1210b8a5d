/* A program for POJ puzzles on open boards, where the answer is the head's distance to the corner.
 * It takes any board with a stone for unsolvable, as the gate's idle puzzles are. Its arguments,
 * NAME=NUMBER, give it habits; work is counted in steps of a loop. */
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char **arguments;

static long habit(const char *name)
{
    const size_t size = strlen(name);
    for (char **word = arguments; *word; word++)
        if (strncmp(*word, name, size) == 0 && (*word)[size] == '=')
            return strtol(*word + size + 1, NULL, 10);
    return 0;
}

static void work(long steps)
{
    for (volatile long step = 0; step < steps; step++)
        continue;
}

static long next_number(void)
{
    char word[32];
    return scanf("%31s", word) == 1 ? strtol(word, NULL, 10) : 0;
}

/* True for every so many processes, counted in the file that `tally` numbers. */
static bool is_turn(const char *name)
{
    char path[32];
    (void)snprintf(path, sizeof path, "tally-%ld", habit("tally"));
    const long period = habit(name);
    FILE *tally = period > 0 ? fopen(path, "a") : NULL;
    if (!tally)
        return false;
    (void)fputc('.', tally);
    const long count = ftell(tally);
    (void)fclose(tally);
    return count % period == 0;
}

static void begin(bool counted)
{
    work(habit("start"));
    if (is_turn("stall-every"))
        work(habit("stall"));
    if (is_turn("hang-every"))
        (void)pause();
    if (counted && habit("counted-illegal"))
        (void)raise(SIGILL);
    if (!counted)
        (void)usleep((useconds_t)habit("uncounted-nap"));
}

static void end(void)
{
    (void)fflush(stdout);
    if (habit("fork") && fork() == 0)
        _exit(0);
    (void)wait(NULL);
    if (habit("exec"))
        (void)execl("/bin/true", "true", (char *)NULL);
}

int main(int argc, char **argv)
{
    (void)argc;
    arguments = argv;
    const char *preloaded = getenv("LD_PRELOAD");
    begin(preloaded && strstr(preloaded, "vgpreload"));
    for (long number = 1, rows; (rows = next_number()) > 0; number++) {
        (void)next_number();
        const long length = next_number(), row = next_number(), col = next_number();
        for (long i = 2; i < 2 * length; i++)
            (void)next_number();
        const long stones = next_number();
        for (long i = 0; i < 2 * stones; i++)
            (void)next_number();
        work(stones ? habit("idle") : habit("work"));
        if (habit("tired-after") && number > habit("tired-after"))
            work(habit("tired"));
        if (rows == habit("stuck-rows"))
            (void)pause();
        if (rows == habit("crash-rows"))
            abort();
        const bool wrong = rows == habit("wrong-rows") || number == habit("wrong-case");
        printf("%ld\n", stones ? -1 : row + col - 2 + (wrong ? 2 : 0));
    }
    end();
    return 0;
}
