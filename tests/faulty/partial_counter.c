/* Preloaded, this is a hardware counter that ran for half of the time, as on a processor with two
 * kinds of core. It leaves the file "counter-opened". */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
long syscall(long number, ...)
{
    if (number == SYS_perf_event_open) {
        const uint64_t readings[][3] = {{0, 0, 0}, {1000, 200, 100}};
        const int fd = open("counter-opened", O_RDWR | O_CREAT | O_CLOEXEC, 0600);
        return pwrite(fd, readings, sizeof readings, 0) < 0 ? -1 : fd;
    }
    long words[6];
    va_list rest;
    va_start(rest, number);
    for (int i = 0; i < 6; i++)
        words[i] = va_arg(rest, long);
    va_end(rest);
    long (*real)(long, ...);
    *(void **)&real = dlsym(RTLD_NEXT, "syscall");
    return real(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}
