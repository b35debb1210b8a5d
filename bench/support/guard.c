#include "bench/support/guard.h"

#include <setjmp.h>
#include <signal.h>
#include <unistd.h>

#include "support/array.h"

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGALRM};

static sigjmp_buf escape;
static volatile sig_atomic_t caught;

static void leave_call(int number)
{
    caught = number;
    siglongjmp(escape, 1);
}

int guarded_call(void (*call)(void *data), void *data, unsigned seconds)
{
    /* Endless recursion leaves no room for the handler on the ordinary stack. */
    static char spare_stack[1 << 16];
    stack_t old_stack;
    (void)sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, &old_stack);
    const struct sigaction action = {.sa_handler = leave_call, .sa_flags = SA_ONSTACK};
    struct sigaction old_actions[HDX_COUNT_OF(fatal_signals)];
    for (size_t i = 0; i < HDX_COUNT_OF(fatal_signals); i++)
        (void)sigaction(fatal_signals[i], &action, &old_actions[i]);

    caught = 0;
    if (sigsetjmp(escape, 1) == 0) {
        (void)alarm(seconds);
        call(data);
    }
    (void)alarm(0);

    for (size_t i = 0; i < HDX_COUNT_OF(fatal_signals); i++)
        (void)sigaction(fatal_signals[i], &old_actions[i], NULL);
    (void)sigaltstack(&old_stack, NULL);
    return caught;
}
