#include "bench/exec/ending.h"

#include <ctype.h>
#include <string.h>
#include <sys/wait.h>

enum {
    SHELL_CANNOT_RUN = 126,
    SHELL_NOT_FOUND = 127,
    SHELL_SIGNAL_BASE = 128,
    STANDARD_SIGNALS = 32,
};

static char printable(unsigned char byte)
{
    return (char)(isspace(byte) ? ' ' : byte < ' ' || byte > '~' ? '?' : byte);
}

void make_printable(char *text)
{
    for (; *text; text++)
        *text = printable((unsigned char)*text);
}

void reason_append(reason_buffer *detail, const char *text, size_t size)
{
    size_t used = strlen(detail->text);
    for (size_t i = 0; i < size && used + 1 < sizeof detail->text; i++) {
        const unsigned char byte = (unsigned char)text[i];
        detail->text[used++] = printable(byte);
    }
    detail->text[used] = '\0';
}

void reason_quote_line(reason_buffer *detail, const char *text)
{
    text += strspn(text, " \r\n=");
    if (*text) {
        reason_append(detail, ": ", 2);
        reason_append(detail, text, strcspn(text, "\r\n"));
    }
}

/* A shell reports its child's signal as an exit status. */
static int signal_of(int status)
{
    const int number =
        WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - SHELL_SIGNAL_BASE;
    return number > 0 && (WIFSIGNALED(status) || number < STANDARD_SIGNALS) ? number : 0;
}

int ending_exit_status(const work_ending *ending)
{
    return ending->stop == HDX_STOP_CRASH && WIFEXITED(ending->status) ? WEXITSTATUS(ending->status)
                                                                       : NO_EXIT_STATUS;
}

void note_status(run_result *made, const work_ending *ending)
{
    made->exit_status = (int16_t)ending_exit_status(ending);
    made->signal = (uint8_t)(ending->stop == HDX_STOP_CRASH ? signal_of(ending->status) : 0);
}

static void describe_status(const work_ending *ending, reason_buffer *detail)
{
    const int status = ending->status;
    const int number = signal_of(status);
    if (number > 0)
        (void)snprintf(detail->text, sizeof detail->text, "was killed by signal %d (%s)", number,
                       strsignal(number));
    else if (status != 0)
        (void)snprintf(detail->text, sizeof detail->text, "exited with status %d",
                       WIFSIGNALED(status) ? SHELL_SIGNAL_BASE + WTERMSIG(status)
                                           : WEXITSTATUS(status));
    else
        (void)snprintf(detail->text, sizeof detail->text, "exited without an answer");
    reason_quote_line(detail, ending->complaint);
}

run_result result_of_ending(const work_ending *ending, reason_buffer *detail)
{
    if (!hdx_stop_is_fault(ending->stop))
        return result_of_stop(ending->stop, NULL);
    if (ending->stop == HDX_STOP_BAD_OUTPUT)
        return result_of_stop(HDX_STOP_CRASH, "printed without end");
    describe_status(ending, detail);
    return result_of_stop(HDX_STOP_CRASH, detail->text);
}

bool ending_could_not_start(const work_ending *ending)
{
    const int status = ending_exit_status(ending);
    return ending->output_size == 0 && (status == SHELL_CANNOT_RUN || status == SHELL_NOT_FOUND);
}
