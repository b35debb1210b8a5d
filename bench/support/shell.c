#include "bench/support/shell.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "bench/support/document.h"
#include "bench/support/escape.h"

#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%"

void escape_printf_format(FILE *out, const char *text)
{
    (void)fputc('\'', out);
    for (const char *at = text; *at; at++) {
        const unsigned char byte = (unsigned char)*at;
        if (byte == '\n')
            (void)fputs("\\n", out);
        else if (byte < ' ' || byte > '~' || strchr("'\\%", byte) || (byte == '-' && at == text))
            (void)fprintf(out, "\\%03o", byte);
        else
            (void)fputc(byte, out);
    }
    (void)fputc('\'', out);
}

static bool can_be_shown(const char *text)
{
    char *shown = escaped_copy(escape_terminal, text);
    const bool same = shown && strcmp(shown, text) == 0;
    free(shown);
    return same;
}

static void write_quoted(FILE *out, const char *text)
{
    (void)fputc('\'', out);
    for (; *text; text++)
        if (*text == '\'')
            (void)fputs("'\\''", out);
        else
            (void)fputc(*text, out);
    (void)fputc('\'', out);
}

void escape_shell(FILE *out, const char *text)
{
    size_t size = strlen(text);
    if (size > 0 && strspn(text, PLAIN) == size) {
        (void)fputs(text, out);
        return;
    }
    if (can_be_shown(text)) {
        write_quoted(out, text);
        return;
    }
    (void)fputs("\"$(printf ", out);
    escape_printf_format(out, text);
    (void)fputs(")\"", out);
    /* The shell drops the newlines that end a command's output. */
    while (size > 0 && text[size - 1] == '\n')
        size--;
    if (text[size])
        write_quoted(out, text + size);
}

void shell_write_words(FILE *out, char *const *words)
{
    for (size_t i = 0; words[i]; i++) {
        if (i > 0)
            (void)fputc(' ', out);
        escape_shell(out, words[i]);
    }
}

char *shell_join(char *const *words)
{
    document joined = {0};
    hdx_error error;
    if (!document_start(&joined, &error))
        return NULL;
    shell_write_words(joined.out, words);
    if (document_finish(&joined, &error))
        return joined.text;
    document_free(&joined);
    return NULL;
}
