#include "bench/support/ini_file.h"

#include <ctype.h>
#include <string.h>

#include "generators/support/lines.h"

#define NO_BREAK_SPACE "\xc2\xa0" /* as text that is pasted from a page has */

char *ini_plain_words(char *text)
{
    for (char *gap = text; (gap = strstr(gap, NO_BREAK_SPACE));)
        gap[0] = gap[1] = ' ';
    for (char *c = text; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return lines_trim(text);
}

static bool read_heading(char *line, char section[INI_MAX_HEADING + 1], hdx_error *error)
{
    const char *end = strchr(line, ']');
    if (!end)
        return HDX_FAIL(error, "the heading has no closing ']'");
    if (end - line - 1 > INI_MAX_HEADING)
        return HDX_FAIL(error, "the heading is longer than %d bytes", INI_MAX_HEADING);
    *(char *)mempcpy(section, line + 1, (size_t)(end - line - 1)) = '\0';
    return strchr(";#", end[1 + strspn(end + 1, LINES_SPACE)]) ||
           HDX_FAIL(error, "a heading needs a line of its own");
}

static bool read_entry(char *line, ini_entry *entry, char typed[INI_MAX_KEY + 1], hdx_error *error)
{
    (void)snprintf(typed, INI_MAX_KEY + 1, "%.*s", (int)strcspn(line, "=:"), line);
    entry->typed_key = lines_trim(typed);
    char *key = ini_plain_words(strsep(&line, "=:"));
    for (char *gap = key; (gap = strpbrk(gap, "_ "));)
        *gap = '-';
    entry->key = key;
    while (line && strncmp(line += strspn(line, LINES_SPACE), NO_BREAK_SPACE, 2) == 0)
        line += 2;
    entry->value = line ? lines_trim(line) : NULL;
    return line || HDX_FAIL(error, "expected 'key = value' or a [heading]");
}

bool ini_file_read(FILE *file, const char *name, ini_visitor *visit, void *data, hdx_error *error)
{
    text_lines lines = {.file = file, .name = name};
    char section[INI_MAX_HEADING + 1] = "", typed[INI_MAX_KEY + 1];
    for (char *line; (line = lines_next(&lines, error));) {
        if (strchr(";#", line[0]))
            continue;
        ini_entry entry = {.section = section, .line = lines.number};
        if (!(line[0] == '[' ? read_heading(line, section, error)
                             : read_entry(line, &entry, typed, error)) ||
            !visit(data, &entry, error)) {
            hdx_error_locate(error, name, lines.number);
            return false;
        }
    }
    return error->kind == HDX_ERROR_NONE;
}

char *ini_plain_value(char *value)
{
    const char quote = value[0];
    char *closing = quote == '"' || quote == '\'' ? strchr(value + 1, quote) : NULL;
    if (closing && strchr(";#", closing[1 + strspn(closing + 1, LINES_SPACE)])) {
        *closing = '\0';
        return value + 1;
    }
    for (char *c = value; *c; c++)
        if ((*c == ';' || *c == '#') && (c == value || strchr(LINES_SPACE, c[-1]))) {
            *c = '\0';
            break;
        }
    return lines_trim(value);
}
