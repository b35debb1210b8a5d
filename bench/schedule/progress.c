#include "bench/schedule/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "bench/support/clock.h"
#include "bench/support/escape.h"

#define ERASE_REST "\033[K"

static const char filled[] = "########################";

progress_bar progress_start(void)
{
    const char *terminal = getenv("TERM");
    return (progress_bar){.wanted =
                              isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0),
                          .started_ns = now_ns()};
}

/* A line that wrapped could not be drawn over. */
static int usable_columns(void)
{
    struct winsize size = {0};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col - 1 : 79;
}

void progress_draw(progress_bar *bar, const progress *now)
{
    if (!bar->wanted)
        return;
    const double share = now->done ? (double)now->done / (double)(now->done + now->left) : 0;
    const double seconds = (double)(now_ns() - bar->started_ns) / 1e9;
    char left[48] = "";
    if (share > 0 && seconds > 1) {
        const uint64_t rest = (uint64_t)(seconds * (1 - share) / share) + 1;
        (void)snprintf(left, sizeof left, "  about %" PRIu64 ":%02" PRIu64 " left", rest / 60,
                       rest % 60);
    }
    char faults[48] = "";
    if (now->faults)
        (void)snprintf(faults, sizeof faults, "  faults: %" PRIu64, now->faults);

    const int width = (int)strlen(filled);
    char round[48] = "", line[400];
    if (!now->note)
        (void)snprintf(round, sizeof round, "  round %" PRIu32 "/%" PRIu32, now->round + 1,
                       now->rounds);
    (void)snprintf(line, sizeof line, "[%-*.*s] %3d%%%s%s%s%s%.200s", width, (int)(share * width),
                   filled, (int)(share * 100), round, left, faults, now->note ? "  " : "",
                   now->note ? now->note : "");
    (void)fprintf(stderr, "\r%.*s" ERASE_REST, usable_columns(), line);
    bar->drawn = true;
}

void progress_say(progress_bar *bar, const char *step)
{
    (void)fputs(bar->wanted ? "\r" : "", stderr);
    (void)escape_terminal_within(stderr, step, (size_t)usable_columns());
    (void)fputs(bar->wanted ? ERASE_REST : "\n", stderr);
    bar->drawn = bar->wanted;
}

void progress_erase(progress_bar *bar)
{
    if (bar->drawn)
        (void)fputs("\r" ERASE_REST, stderr);
    bar->drawn = false;
}
