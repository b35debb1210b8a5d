#include "bench/draw/player.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "support/array.h"

#define ENTER_STAGE "\033[?1049h\033[?25l\033[?7l" /* a spare screen, no cursor, no wrapping */
#define LEAVE_STAGE "\033[?7h\033[?25h\033[?1049l"
#define CLEAR "\033[H\033[J"

typedef enum {
    ACTION_NONE,
    ACTION_TICK,
    ACTION_NEXT,
    ACTION_BACK,
    ACTION_FIRST,
    ACTION_LAST,
    ACTION_PLAY,
    ACTION_QUIT,
} action;

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static volatile sig_atomic_t caught_signal;

static void note_signal(int number)
{
    caught_signal = number;
}

/* What must be put back, however playing ends. */
typedef struct {
    int keyboard; /* -1 without a controlling terminal */
    struct termios mode;
    sigset_t mask;
    struct sigaction handlers[HDX_COUNT_OF(ending_signals)];
} stage;

/* Keys come from the terminal itself, since standard input may hold the puzzles. Signals are taken
 * only while waiting, so none is missed. */
static void enter_stage(stage *saved, FILE *out)
{
    sigset_t blocked;
    sigemptyset(&blocked);
    for (size_t i = 0; i < HDX_COUNT_OF(ending_signals); i++) {
        sigaddset(&blocked, ending_signals[i]);
        sigaction(ending_signals[i], &(struct sigaction){.sa_handler = note_signal},
                  &saved->handlers[i]);
    }
    sigprocmask(SIG_BLOCK, &blocked, &saved->mask);
    saved->keyboard = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    if (saved->keyboard >= 0 && tcgetattr(saved->keyboard, &saved->mode) == 0) {
        struct termios keys = saved->mode;
        keys.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        keys.c_cc[VSUSP] = _POSIX_VDISABLE;
        keys.c_cc[VMIN] = 1;
        (void)tcsetattr(saved->keyboard, TCSANOW, &keys);
    }
    (void)fputs(ENTER_STAGE, out);
}

static void leave_stage(const stage *saved, FILE *out)
{
    (void)fputs(LEAVE_STAGE, out);
    (void)fflush(out);
    if (saved->keyboard >= 0) {
        (void)tcsetattr(saved->keyboard, TCSANOW, &saved->mode);
        (void)close(saved->keyboard);
    }
    for (size_t i = 0; i < HDX_COUNT_OF(ending_signals); i++)
        sigaction(ending_signals[i], &saved->handlers[i], NULL);
    sigprocmask(SIG_SETMASK, &saved->mask, NULL);
    if (caught_signal)
        (void)raise(caught_signal);
}

/* An arrow key sends ESC [ and a capital letter, of which only the letter counts here. */
static action action_of(char key)
{
    static const char *const keys[] = {
        [ACTION_NEXT] = " \nnlCB", [ACTION_BACK] = "b\177hDA", [ACTION_FIRST] = "g0H",
        [ACTION_LAST] = "G$F",     [ACTION_PLAY] = "p",        [ACTION_QUIT] = "q\004",
    };
    for (action wanted = ACTION_NEXT; wanted <= ACTION_QUIT; wanted++)
        if (key && strchr(keys[wanted], key))
            return wanted;
    return ACTION_NONE;
}

static action await_action(const stage *saved, const struct timespec *patience)
{
    struct pollfd keyboard = {.fd = saved->keyboard, .events = POLLIN};
    const int ready = ppoll(&keyboard, 1, patience, &saved->mask);
    char key;
    if (ready <= 0)
        return caught_signal ? ACTION_QUIT : ready == 0 ? ACTION_TICK : ACTION_NONE;
    return read(saved->keyboard, &key, 1) == 1 ? action_of(key) : ACTION_QUIT;
}

static bool play_on_stage(const stage *saved, const screen *s, const picture *p, double speed,
                          bool paused)
{
    const long nanoseconds = (long)(1e9 / speed);
    const struct timespec pause = {nanoseconds / 1000000000, nanoseconds % 1000000000};
    paused = paused && saved->keyboard >= 0;
    for (uint32_t made = 0; made <= p->move_count;) {
        const screen resized = screen_of(s->out);
        (void)fputs(CLEAR, s->out);
        draw_frame(&resized, p, made);
        (void)fputs("space next, b back, g first, G last, p play or pause, q quit", s->out);
        (void)fflush(s->out);
        const action asked = await_action(saved, paused ? NULL : &pause);
        if (asked == ACTION_QUIT)
            return false;
        if (asked == ACTION_TICK || asked == ACTION_NEXT)
            made++;
        else if (asked == ACTION_BACK && made > 0)
            made--;
        else if (asked == ACTION_FIRST || asked == ACTION_LAST)
            made = asked == ACTION_FIRST ? 0 : p->move_count;
        if (asked > ACTION_TICK)
            paused = asked != ACTION_PLAY || !paused;
    }
    return true;
}

bool play_solution(const screen *s, const picture *p, double speed, bool paused)
{
    if (!s->addressable) {
        for (uint32_t made = 0; made <= p->move_count && !ferror(s->out); made++) {
            (void)putc('\n', s->out);
            draw_frame(s, p, made);
        }
        return true;
    }
    stage saved = {0};
    enter_stage(&saved, s->out);
    const bool going_on = play_on_stage(&saved, s, p, speed, paused);
    leave_stage(&saved, s->out);
    return going_on;
}
