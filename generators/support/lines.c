#include "generators/support/lines.h"
#include "support/text.h"

#include <errno.h>
#include <string.h>

char *lines_trim(char *text)
{
    text += strspn(text, LINES_SPACE);
    size_t size = strlen(text);
    while (size > 0 && strchr(LINES_SPACE, text[size - 1]))
        size--;
    text[size] = '\0';
    return text;
}

/* Reads the line that starts with `byte`. */
static bool read_line(text_lines *lines, int byte, hdx_error *error)
{
    size_t size = 0;
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = getc_unlocked(lines->file)) {
        if (byte == '\0')
            return LINES_FAIL(lines, error, "this is UTF-16, or not text; save it as UTF-8");
        if (size == LINES_MAX_BYTES)
            return LINES_FAIL(lines, error, "the line is longer than %d bytes", LINES_MAX_BYTES);
        lines->buffer[size++] = (char)byte;
    }
    lines->buffer[size] = '\0';
    if (byte == '\r' && (byte = getc_unlocked(lines->file)) != '\n')
        (void)ungetc(byte, lines->file);
    return true;
}

char *lines_next(text_lines *lines, hdx_error *error)
{
    error->kind = HDX_ERROR_NONE;
    for (int byte; (byte = getc_unlocked(lines->file)) != EOF;) {
        lines->number++;
        if (!read_line(lines, byte, error))
            return NULL;
        if (ferror(lines->file))
            break;
        const size_t mark = sizeof HDX_BYTE_ORDER_MARK - 1;
        const bool marked = strncmp(lines->buffer, HDX_BYTE_ORDER_MARK, mark) == 0;
        char *text = lines_trim(lines->buffer + (marked ? mark : 0));
        if (*text)
            return text;
    }
    if (ferror(lines->file))
        HDX_FAIL_ERRNO(error, errno == EISDIR ? HDX_ERROR_INPUT : HDX_ERROR_SYSTEM,
                       "cannot read %s", lines->name);
    return NULL;
}
