#include "bench/suites/ini_file.h"

#include <ini.h>
#include <string.h>

#include "generators/lines.h"

enum {
    MAX_HEADING = 48, /* inih cuts a longer one short without a word */
};

/* inih gets each line trimmed, so that it never takes one for a continuation. Values come from the
 * line itself, since inih would cut a long one, and a shell command at its first " ;". */
typedef struct {
    text_lines lines;
    char *line;
    bool at_heading;
    bool awaits_entry; /* inih has been given a line that must yield one */
    ini_visitor *visit;
    void *data;
    hdx_error *error;
} ini_reading;

static bool check_heading(ini_reading *reading)
{
    const char *end = strchr(reading->line, ']');
    if (!end)
        return LINES_FAIL(&reading->lines, reading->error, "the heading has no closing ']'");
    if (end - reading->line - 1 > MAX_HEADING)
        return LINES_FAIL(&reading->lines, reading->error, "the heading is longer than %d bytes",
                          MAX_HEADING);
    const char after = end[1 + strspn(end + 1, LINES_SPACE)];
    return strchr(";#", after) ||
           LINES_FAIL(&reading->lines, reading->error, "a heading needs a line of its own");
}

static char *feed_line(char *buffer, int size, void *data)
{
    ini_reading *reading = data;
    if (reading->error->kind)
        return NULL;
    if (reading->awaits_entry) {
        LINES_FAIL(&reading->lines, reading->error, "expected 'key = value' or a [heading]");
        return NULL;
    }
    /* inih reports a section only with a key, so each heading is followed by a made-up one. */
    const char *text = "heading=";
    reading->awaits_entry = reading->at_heading;
    if (!reading->at_heading) {
        text = reading->line = lines_next(&reading->lines, reading->error);
        reading->at_heading = text && text[0] == '[';
        if (!text || (reading->at_heading && !check_heading(reading)))
            return NULL;
        reading->awaits_entry = !strchr("[;#", text[0]);
    }
    /* A line that fills the buffer would be taken for the start of a longer one. */
    (void)snprintf(buffer, (size_t)size - 2, "%s", text);
    return buffer;
}

static int take_entry(void *data, const char *section, const char *key, const char *value)
{
    (void)value;
    ini_reading *reading = data;
    ini_entry entry = {.section = section, .line = reading->lines.number};
    if (!reading->at_heading) {
        entry.key = key;
        entry.value = lines_trim(strpbrk(reading->line, "=:") + 1);
    }
    reading->at_heading = reading->awaits_entry = false;
    if (reading->visit(reading->data, &entry, reading->error))
        reading->error->kind = HDX_ERROR_NONE;
    else
        hdx_error_locate(reading->error, reading->lines.name, entry.line);
    return 1;
}

bool ini_file_read(FILE *file, const char *name, ini_visitor *visit, void *data, hdx_error *error)
{
    ini_reading reading = {
        {.file = file, .name = name}, .visit = visit, .data = data, .error = error};
    error->kind = HDX_ERROR_NONE;
    const int status = ini_parse_stream(feed_line, &reading, take_entry, &reading);
    if (error->kind)
        return false;
    if (status < 0)
        return HDX_FAIL_MEMORY(error);
    return status == 0 || HDX_FAIL(error, "%s has a heading that cannot be read", name);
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
