/* Calls a user's code in this process, and survives its crash or hang for long enough to report
 * it. What that code was working on must not be used or freed afterwards. */
#ifndef BENCH_SUPPORT_GUARD_H
#define BENCH_SUPPORT_GUARD_H

/* Gives 0, or the signal that ended the call: SIGALRM where it took more than `seconds`. */
int guarded_call(void (*call)(void *data), void *data, unsigned seconds);

#endif
