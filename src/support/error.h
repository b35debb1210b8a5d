/* Filling in an hdx_error. Each macro is false, for `return HDX_FAIL(...)`. */
#ifndef HDX_SUPPORT_ERROR_H
#define HDX_SUPPORT_ERROR_H

#include "holedox.h"

#define HDX_PRINTF(string, first) __attribute__((format(printf, string, first)))

/* Macros, so that the compiler and the analyser can see the value. */
#define HDX_FAIL(error, ...) (hdx_error_set(error, HDX_ERROR_INPUT, __VA_ARGS__), hdx_false())
#define HDX_FAIL_SYSTEM(error, ...)                                                                \
    (hdx_error_set(error, HDX_ERROR_SYSTEM, __VA_ARGS__), hdx_false())
#define HDX_FAIL_MEMORY(error) HDX_FAIL_SYSTEM(error, "out of memory")
/* Appends ": " and the text of errno. */
#define HDX_FAIL_ERRNO(error, kind, ...)                                                           \
    (hdx_error_set_errno(error, kind, __VA_ARGS__), hdx_false())
#define HDX_FAIL_AT(error, file, line, ...)                                                        \
    (hdx_error_set(error, HDX_ERROR_INPUT, __VA_ARGS__), hdx_error_locate(error, file, line),      \
     hdx_false())

static inline bool hdx_false(void)
{
    return false;
}

void hdx_error_set(hdx_error *error, hdx_error_kind kind, const char *format, ...) HDX_PRINTF(3, 4);
void hdx_error_set_errno(hdx_error *error, hdx_error_kind kind, const char *format, ...)
    HDX_PRINTF(3, 4);
/* Adds to the message, as for a list of valid names. */
void hdx_error_append(hdx_error *error, const char *format, ...) HDX_PRINTF(2, 3);
/* Puts "FILE:LINE: " before the message. */
void hdx_error_locate(hdx_error *error, const char *file, uint64_t line);

#endif
