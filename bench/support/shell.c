#include "bench/support/shell.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "bench/support/document.h"
#include "bench/support/escape.h"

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
    if (size > 0 && strspn(text, SHELL_PLAIN) == size) {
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

char *command_of(hdx_error *error, const char *pattern, ...)
{
    document command = {0};
    if (!document_start(&command, error))
        return NULL;
    va_list texts;
    va_start(texts, pattern);
    for (const char *at = pattern; *at; at++) {
        if (at[0] != '%' || (at[1] != 's' && at[1] != 'w'))
            (void)fputc(*at, command.out);
        else if (*++at == 's')
            (void)fputs(va_arg(texts, const char *), command.out);
        else
            escape_shell(command.out, va_arg(texts, const char *));
    }
    va_end(texts);
    if (document_finish(&command, error))
        return command.text;
    document_free(&command);
    return NULL;
}

/* Gives the end of the word, or NULL where a shell would do more than remove quotes. */
static const char *unquote_word(const char *at, char **to)
{
    for (; *at && *at != ' ' && *at != '\t'; at++) {
        if (*at == '\'' || *at == '"') {
            const size_t size = strcspn(at + 1, *at == '"' ? "\"$`\\" : "'");
            if (at[size + 1] != *at)
                return NULL;
            *to = mempcpy(*to, at + 1, size);
            at += size + 1;
        } else if (strchr(SHELL_PLAIN, *at) || (unsigned char)*at > 0x7f) {
            *(*to)++ = *at;
        } else {
            return NULL;
        }
    }
    *(*to)++ = '\0';
    return at;
}

char **shell_split(const char *command)
{
    const size_t size = strlen(command) + 1, most_words = size / 2 + 2;
    char **words = malloc(most_words * sizeof *words + size);
    if (!words)
        return NULL;
    char *to = (char *)(words + most_words);
    size_t count = 0;
    for (const char *at = command; *(at += strspn(at, " \t"));) {
        words[count++] = to;
        if (!(at = unquote_word(at, &to))) {
            count = 0;
            break;
        }
    }
    words[count] = NULL;
    /* A first word with '=' sets a variable. */
    if (count > 0 && !strchr(words[0], '='))
        return words;
    free(words);
    return NULL;
}
