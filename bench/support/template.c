#include "bench/support/template.h"

#include <string.h>

#include "bench/support/document.h"
#include "bench/support/shell.h"

enum {
    LAST_DESCRIPTOR = 9, /* that every shell can name */
};

static bool stands_at(const char *command, const char *at, const char *name)
{
    const size_t size = strlen(name);
    return *at == '{' && (at == command || at[-1] != '$') && strncmp(at + 1, name, size) == 0 &&
           at[size + 1] == '}';
}

bool template_names(const char *command, const char *name)
{
    for (const char *at = command; (at = strchr(at, '{')); at++)
        if (stands_at(command, at, name))
            return true;
    return false;
}

/* Whether each character before `end` is read once, by this shell, with quotes that do not nest. */
static bool has_flat_quoting(const char *command, const char *end)
{
    static const char *const marks[] = {"$(", "`", "<<", "#", "eval", "\\", NULL};
    for (const char *const *mark = marks; *mark; mark++)
        if (memmem(command, (size_t)(end - command), *mark, strlen(*mark)))
            return false;
    for (const char *at = command; (at = strstr(at, "${")) && at < end; at++)
        if (at[2 + strspn(at + 2, SHELL_PLAIN)] != '}')
            return false;
    return true;
}

/* Quotes round more than a name may hold a script for another interpreter. */
static bool quotes_only_a_name(const char *opening)
{
    return opening[1 + strspn(opening + 1, SHELL_PLAIN "{}")] == *opening;
}

/* Where no quoting is safe, the path is opened first, and named by its descriptor. Gives whether.
 */
static bool write_path(FILE *out, const char *command, const char *at, const char *opening,
                       const char *path, int descriptor)
{
    const bool plain = path[strspn(path, SHELL_PLAIN)] == '\0';
    if (!plain && (!has_flat_quoting(command, at) || (opening && !quotes_only_a_name(opening)))) {
        (void)fprintf(out, "/dev/fd/%d", descriptor);
        return true;
    }
    const int quotes = opening && !plain;
    (void)fprintf(out, "%.*s", quotes, quotes ? opening : "");
    escape_shell(out, path);
    (void)fprintf(out, "%.*s", quotes, quotes ? opening : "");
    return false;
}

/* Gives a bit for each path that must be opened. */
static uint32_t write_filled(FILE *out, const char *command, const placeholder *values,
                             size_t count)
{
    uint32_t opened = 0;
    const char *opening = NULL;
    for (const char *at = command; *at; at++) {
        size_t i = *at == '{' ? 0 : count;
        while (i < count && !stands_at(command, at, values[i].name))
            i++;
        if (i == count) {
            if (opening ? *at == *opening : *at == '\'' || *at == '"')
                opening = opening ? NULL : at;
            (void)putc_unlocked(*at, out);
            continue;
        }
        if (!values[i].is_path)
            (void)fputs(values[i].value, out);
        else if (write_path(out, command, at, opening, values[i].value, LAST_DESCRIPTOR - (int)i))
            opened |= 1U << i;
        at += strlen(values[i].name) + 1;
    }
    return opened;
}

char *template_fill(const char *command, const placeholder *values, size_t count, hdx_error *error)
{
    document filled = {0};
    if (!document_start(&filled, error))
        return NULL;
    const uint32_t opened = write_filled(filled.out, command, values, count);
    if (opened) {
        rewind(filled.out);
        for (size_t i = 0; opened >> i; i++) {
            if (!(opened >> i & 1))
                continue;
            (void)fprintf(filled.out, "exec %d<", LAST_DESCRIPTOR - (int)i);
            escape_shell(filled.out, values[i].value);
            (void)fputs("; ", filled.out);
        }
        (void)write_filled(filled.out, command, values, count);
    }
    if (document_finish(&filled, error))
        return filled.text;
    document_free(&filled);
    return NULL;
}
