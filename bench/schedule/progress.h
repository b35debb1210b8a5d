/* A progress bar on standard error. Where that is not a terminal, none is drawn. */
#ifndef BENCH_SCHEDULE_PROGRESS_H
#define BENCH_SCHEDULE_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool wanted;
    bool drawn;
    uint64_t started_ns;
} progress_bar;

typedef struct {
    uint32_t round; /* from 0 */
    uint32_t rounds;
    uint64_t done; /* runs, since the bar was started */
    uint64_t left;
    uint64_t faults;
    const char *note; /* takes the place of the round, at the end of the line; or NULL */
} progress;

progress_bar progress_start(void);
void progress_draw(progress_bar *bar, const progress *now);
/* For work whose steps take seconds each. Where there is no terminal, each gets a line. */
void progress_say(progress_bar *bar, const char *step);
void progress_erase(progress_bar *bar);

#endif
