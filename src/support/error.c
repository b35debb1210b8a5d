#include "support/error.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

static void clear(hdx_error *error, hdx_error_kind kind)
{
    error->kind = kind;
    error->line = 0;
    error->message[0] = '\0';
}

/* A message that does not fit is cut short. */
HDX_PRINTF(2, 0) static void append(hdx_error *error, const char *format, va_list arguments)
{
    const size_t used = strlen(error->message);
    (void)vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
}

void hdx_error_set(hdx_error *error, hdx_error_kind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    clear(error, kind);
    append(error, format, arguments);
    va_end(arguments);
}

void hdx_error_set_errno(hdx_error *error, hdx_error_kind kind, const char *format, ...)
{
    const int cause = errno;
    va_list arguments;
    va_start(arguments, format);
    clear(error, kind);
    append(error, format, arguments);
    va_end(arguments);
    hdx_error_append(error, ": %s", strerror(cause));
}

void hdx_error_append(hdx_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append(error, format, arguments);
    va_end(arguments);
}

void hdx_error_locate(hdx_error *error, const char *file, uint64_t line)
{
    const hdx_error cause = *error;
    hdx_error_set(error, cause.kind, "%s:%" PRIu64 ": %s", file, line, cause.message);
    error->line = line;
}
