#include "bench/support/message.h"

#include "bench/support/escape.h"
#include "formats/format.h"
#include "support/error.h"

void print_message(const char *sender, const hdx_error *message)
{
    /* Results come before a message about them. A failure stays in the stream's error flag. */
    (void)fflush(stdout);
    if (!message->line)
        (void)fprintf(stderr, "%s: ", sender);
    escape_terminal(stderr, message->message);
    (void)fputc('\n', stderr);
}

void warn_of_unread_text(const hdx_reader *reader, const char *name)
{
    const uint64_t line = hdx_reader_unread_line(reader);
    if (!line)
        return;
    hdx_error warning;
    HDX_FAIL_AT(&warning, name, line, "warning: text after the closing 0 0 0 is not read");
    print_message("holedox", &warning);
}
