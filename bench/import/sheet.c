#include "bench/import/sheet.h"

#include <csv.h>
#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "bench/support/document.h"
#include "bench/support/escape.h"
#include "support/array.h"
#include "support/error.h"
#include "support/text.h"

#define BLANKS " \t"

enum {
    LINES_SAMPLED = 200, /* to find the separator */
};

/* From bytes to text */

/* Leaves the document as it is on a failure. */
static bool convert(document *d, const char *encoding)
{
    size_t left = d->size, room = 3 * d->size;
    char *converted = malloc(room + 1), *from = d->text, *to = converted;
    iconv_t converter = iconv_open("UTF-8", encoding);
    const bool opened = (intptr_t)converter != -1;
    const bool ok = converted && opened && iconv(converter, &from, &left, &to, &room) != (size_t)-1;
    if (opened)
        (void)iconv_close(converter);
    if (!ok) {
        free(converted);
        return false;
    }
    *to = '\0';
    free(d->text);
    *d = (document){.text = converted, .size = (size_t)(to - converted)};
    return true;
}

static void unify_line_ends(char *text)
{
    char *to = text;
    for (const char *at = text; *at; at++)
        if (*at != '\r')
            *to++ = *at;
        else if (at[1] != '\n')
            *to++ = '\n';
    *to = '\0';
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Gives malloc'ed UTF-8, and makes room in the sheet for all of it. */
static char *read_text(sheet *s, const char *path, hdx_error *error)
{
    const bool piped = strcmp(path, "-") == 0;
    FILE *in = piped ? stdin : fopen(path, "re");
    document d = {0};
    bool ok = (in || HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot open %s", path)) &&
              ((s->path = strdup(piped ? "<stdin>" : path)) || HDX_FAIL_MEMORY(error)) &&
              document_start(&d, error) && document_read(&d, in, path, error) &&
              document_finish(&d, error);
    if (in && !piped)
        (void)fclose(in);
    if (ok && (starts_with(d.text, "\xff\xfe") || starts_with(d.text, "\xfe\xff")))
        ok = convert(&d, "UTF-16") ||
             HDX_FAIL_AT(error, s->path, 1, "cannot read this file as UTF-16; save it as UTF-8");
    /* What Excel saves as plain CSV in Western languages. Failing that, stray bytes are escaped. */
    else if (ok && !starts_with(d.text, HDX_BYTE_ORDER_MARK) && !convert(&d, "UTF-8"))
        (void)convert(&d, "WINDOWS-1252");
    if (ok && strlen(d.text) < d.size)
        ok = HDX_FAIL_AT(error, s->path, 1,
                         "this file has NUL bytes, so it is not text; save a spreadsheet as CSV, "
                         "and unpack a compressed file");
    char *text = NULL;
    if (ok) {
        unify_line_ends(d.text);
        const size_t mark =
            starts_with(d.text, HDX_BYTE_ORDER_MARK) ? strlen(HDX_BYTE_ORDER_MARK) : 0;
        text = escaped_copy(escape_utf8, d.text + mark);
        s->text = s->text_end = text ? malloc(strlen(text) + 2) : NULL;
        ok = s->text || HDX_FAIL_MEMORY(error);
    }
    document_free(&d);
    if (ok)
        return text;
    free(text);
    return NULL;
}

/* From text to cells */

typedef struct {
    sheet *s;
    struct csv_parser csv;
    sheet_row row; /* in the making */
    uint64_t line;
    hdx_error *error;
    bool ok;
} reader;

static void add_cell(void *bytes, size_t size, void *data)
{
    reader *r = data;
    sheet *s = r->s;
    const char *text = size ? bytes : "";
    while (size > 0 && isspace((unsigned char)text[size - 1]))
        size--;
    for (; size > 0 && isspace((unsigned char)*text); size--)
        text++;
    r->ok = r->ok && HDX_RESERVE(s->cells, s->cell_capacity, s->cell_count + 1, r->error);
    if (!r->ok)
        return;
    s->cells[s->cell_count++] = s->text_end;
    s->text_end = mempcpy(s->text_end, text, size);
    *s->text_end++ = '\0';
    if (size > 0)
        r->row.width = s->cell_count - r->row.first;
}

static void end_row(int ending, void *data)
{
    (void)ending;
    reader *r = data;
    sheet *s = r->s;
    r->ok = r->ok && HDX_RESERVE(s->rows, s->row_capacity, s->row_count + 1, r->error);
    if (r->ok && r->row.width > 0)
        s->rows[s->row_count++] = r->row;
    s->cell_count = r->row.first + r->row.width;
    r->row = (sheet_row){.first = s->cell_count, .line = r->line + 1};
}

static void parse(reader *r, const char *text, size_t size)
{
    if (csv_parse(&r->csv, text, size, add_cell, end_row, r) < size)
        r->ok = HDX_FAIL_MEMORY(r->error);
}

/* The parser is strict only here, so that a stray quote within a cell is part of its text. */
static void finish_parsing(reader *r)
{
    (void)csv_set_opts(&r->csv, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&r->csv, add_cell, end_row, r) != 0 && r->ok)
        r->ok = HDX_FAIL_AT(r->error, r->s->path, r->row.line, "a quote is never closed");
    (void)csv_set_opts(&r->csv, CSV_REPALL_NL);
}

static reader start_reader(sheet *s, hdx_error *error)
{
    reader r = {.s = s, .row.line = 1, .error = error, .ok = true};
    (void)csv_init(&r.csv, CSV_REPALL_NL);
    csv_set_delim(&r.csv, (unsigned char)s->separator);
    return r;
}

/* The most lines in a row that have the separator equally often. Decimal commas make a shorter run
 * than the true separator, since the header has none. */
static size_t longest_even_run(const char *text, char separator)
{
    size_t longest = 0, run = 0, count = 0, previous = 0, lines = 0;
    bool quoted = false;
    for (const char *at = text; lines < LINES_SAMPLED; at++) {
        quoted = quoted != (*at == '"');
        count += !quoted && *at == separator;
        if (*at == '\0' || (*at == '\n' && !quoted && at > text && at[-1] != '\n')) {
            run = count == 0 ? 0 : count == previous ? run + 1 : 1;
            longest = HDX_MAX(longest, run);
            previous = count;
            count = 0;
            lines++;
        }
        if (*at == '\0')
            break;
    }
    return longest;
}

static char find_separator(const char *text)
{
    char best = ',';
    for (const char *other = ";\t"; *other; other++) {
        const size_t run = longest_even_run(text, *other);
        if (run > 0 && run >= longest_even_run(text, best))
            best = *other;
    }
    return best;
}

bool sheet_read_csv(sheet *s, const char *path, hdx_error *error)
{
    char *text = read_text(s, path, error);
    if (!text)
        return false;
    s->separator = find_separator(text);
    reader r = start_reader(s, error);
    for (const char *at = text; r.ok && *at;) {
        const char *end = strchrnul(at, '\n');
        end += *end == '\n';
        r.line++;
        parse(&r, at, (size_t)(end - at));
        at = end;
    }
    finish_parsing(&r);
    csv_free(&r.csv);
    free(text);
    return r.ok && (s->row_count > 0 || HDX_FAIL_AT(error, s->path, 1, "this file is empty"));
}

static bool has_keyword(const char *line, const char *keyword)
{
    return strncasecmp(line, keyword, strlen(keyword)) == 0;
}

static void add_attribute(reader *r, char *name)
{
    name += strspn(name, BLANKS);
    const bool quoted = *name == '\'' || *name == '"';
    const char *end = quoted ? strchrnul(name + 1, *name) : name + strcspn(name, BLANKS "{");
    add_cell(name + quoted, (size_t)(end - name) - quoted, r);
}

/* ARFF allows both kinds of quote, and libcsv one at a time. */
static void add_data(reader *r, const char *line)
{
    const sheet *s = r->s;
    const char *quote = strpbrk(line, "'\"");
    csv_set_quote(&r->csv, quote ? (unsigned char)*quote : '\'');
    r->row.line = r->line;
    parse(r, line, strlen(line));
    finish_parsing(r);
    if (r->ok && s->rows[s->row_count - 1].width != s->rows->width)
        r->ok = HDX_FAIL_AT(r->error, s->path, r->line,
                            "this row has %zu values, but %zu attributes are declared",
                            s->rows[s->row_count - 1].width, s->rows->width);
}

bool sheet_read_arff(sheet *s, const char *path, hdx_error *error)
{
    char *text = read_text(s, path, error), *rest = text;
    if (!text)
        return false;
    s->separator = ',';
    reader r = start_reader(s, error);
    for (char *line; r.ok && (line = strsep(&rest, "\n"));) {
        r.line++;
        line += strspn(line, BLANKS);
        if (*line == '\0' || *line == '%')
            continue;
        if (s->row_count > 0)
            add_data(&r, line);
        else if (has_keyword(line, "@attribute"))
            add_attribute(&r, line + strlen("@attribute"));
        else if (has_keyword(line, "@data"))
            end_row(0, &r);
    }
    csv_free(&r.csv);
    free(text);
    return r.ok && (s->row_count > 0 ||
                    HDX_FAIL_AT(error, s->path, 1,
                                "an ARFF file needs @ATTRIBUTE lines and then a @DATA line"));
}

void sheet_free(sheet *s)
{
    free(s->path);
    free(s->text);
    free(s->cells);
    free(s->rows);
    *s = (sheet){0};
}

size_t sheet_find(const sheet *s, size_t row, const char *text)
{
    for (size_t column = 0; column < s->rows[row].width; column++)
        if (strcasecmp(sheet_cell(s, row, column), text) == 0)
            return column;
    return NO_COLUMN;
}
