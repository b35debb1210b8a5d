#include "bench/support/escape.h"

#include <locale.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "support/array.h"

typedef struct {
    size_t size;    /* in bytes */
    size_t columns; /* when printable */
    bool valid;
    bool printable;
} character;

/* These reorder or break the text around them, or are forbidden in XML. */
static bool is_disruptive(wchar_t code)
{
    return code < 0xA0 || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

static locale_t utf8;

static void make_utf8(void)
{
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
}

/* Text is UTF-8 whatever the user's locale is. */
static character next_character(const char *text)
{
    const unsigned char first = (unsigned char)*text;
    if (first < 0x80)
        return (character){1, 1, true, first >= ' ' && first != 0x7F};

    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, make_utf8);
    const locale_t before = uselocale(utf8);
    wchar_t code = 0;
    const size_t size = mbrtowc(&code, text, strnlen(text, 4), &(mbstate_t){0});
    const int columns = wcwidth(code);
    (void)uselocale(before);
    if (size > 4 || code > 0x10FFFF)
        return (character){.size = 1};
    return (character){size, columns < 0 ? 1 : (size_t)columns, true, !is_disruptive(code)};
}

typedef char spelling[sizeof "\\xff" * 4];

static void spell(spelling spelled, const char *text, size_t size)
{
    const char *named = *text == '\n' ? "\\n" : *text == '\t' ? "\\t" : *text == '\r' ? "\\r" : "";
    (void)snprintf(spelled, sizeof(spelling), "%s", named);
    for (size_t i = 0; i < size && !*named; i++)
        (void)snprintf(spelled + 4 * i, sizeof "\\xff", "\\x%02x", (unsigned char)text[i]);
}

/* What each ASCII character becomes, or NULL where it stays. A control character with no entry is
 * spelled out. */
typedef const char *const replacements[128];

static void write_ascii(FILE *out, char letter, replacements table)
{
    const char *replacement = table[(unsigned char)letter];
    (void)(replacement ? fputs(replacement, out) : putc(letter, out));
}

static void write_character(FILE *out, const char *text, character next, replacements table)
{
    if (next.valid && next.size == 1 && (next.printable || table[(unsigned char)*text])) {
        write_ascii(out, *text, table);
    } else if (next.printable) {
        (void)fwrite(text, 1, next.size, out);
    } else {
        spelling spelled;
        spell(spelled, text, next.size);
        for (const char *letter = spelled; *letter; letter++)
            write_ascii(out, *letter, table);
    }
}

static void write_replaced(FILE *out, const char *text, replacements table)
{
    while (*text) {
        const character next = next_character(text);
        write_character(out, text, next, table);
        text += next.size;
    }
}

void escape_xml(FILE *out, const char *text)
{
    static replacements table = {
        ['&'] = "&amp;",  ['<'] = "&lt;",   ['>'] = "&gt;",   ['"'] = "&quot;",
        ['\''] = "&#39;", ['\n'] = "&#10;", ['\r'] = "&#13;", ['\t'] = "&#9;",
    };
    write_replaced(out, text, table);
}

void escape_markdown(FILE *out, const char *text)
{
    /* Entities for HTML's characters, since not every renderer lets a backslash escape them.
     * GitHub finds a mention even after a backslash, but not across a zero-width space. */
    static replacements table = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['\n'] = "<br>", ['\\'] = "\\\\",
        ['`'] = "\\`",   ['*'] = "\\*",  ['_'] = "\\_",  ['['] = "\\[",   [']'] = "\\]",
        ['|'] = "\\|",   ['~'] = "\\~",  ['#'] = "\\#",  ['$'] = "\\$",   ['@'] = "@&#8203;",
    };
    /* At the start of a line, these would open a list or underline a heading. */
    const size_t digits = strspn(text, "0123456789");
    const bool opens_block = digits ? text[digits] && strchr(".)", text[digits]) &&
                                          (text[digits + 1] == ' ' || !text[digits + 1])
                                    : *text && strchr("-+=", *text);
    if (opens_block) {
        (void)fprintf(out, "%.*s\\", (int)digits, text);
        text += digits;
    }
    write_replaced(out, text, table);
}

void escape_latex(FILE *out, const char *text)
{
    /* Braces stop ligatures such as --, and keep [ and * from being read as part of a \\. */
    static replacements table = {
        ['\\'] = "\\textbackslash{}",
        ['~'] = "\\textasciitilde{}",
        ['^'] = "\\textasciicircum{}",
        ['<'] = "\\textless{}",
        ['>'] = "\\textgreater{}",
        ['|'] = "\\textbar{}",
        ['"'] = "{\\ttfamily\\char34}", /* the default roman font has none */
        ['\''] = "\\textquotesingle{}",
        ['`'] = "\\textasciigrave{}",
        ['{'] = "\\{",
        ['}'] = "\\}",
        ['&'] = "\\&",
        ['%'] = "\\%",
        ['$'] = "\\$",
        ['#'] = "\\#",
        ['_'] = "\\_",
        ['['] = "{[}",
        [']'] = "{]}",
        ['*'] = "{*}",
        ['\n'] = "\\\\",
    };
    const bool stacked = strchr(text, '\n') != NULL;
    (void)fputs(stacked ? "\\shortstack[l]{" : "", out);
    while (*text) {
        const character next = next_character(text);
        write_character(out, text, next, table);
        if (strchr("-,", *text) && text[1] == *text)
            (void)fputs("{}", out);
        text += next.size;
    }
    (void)fputs(stacked ? "}" : "", out);
}

void escape_csv(FILE *out, const char *text)
{
    static replacements table = {['"'] = "\"\"", ['\n'] = "\n", ['\r'] = "\r", ['\t'] = "\t"};
    const char first = text[strspn(text, " \t\r\n")];
    const bool formula = first && strchr("=+-@", first);
    const char *quote = formula || strpbrk(text, "\",;\n\r\t") ? "\"" : "";
    (void)fprintf(out, "%s%s", quote, formula ? "'" : "");
    write_replaced(out, text, table);
    (void)fputs(quote, out);
}

void escape_gnuplot(FILE *out, const char *text)
{
    /* Single quotes will not do: gnuplot misreads '' at the start of a string or after another ''.
     * Backquotes and macros are expanded before octal escapes are. None of those starts with 0,
     * after which gnuplot would read a fourth digit. */
    static replacements table = {
        ['"'] = "\\\"", ['\\'] = "\\134", ['`'] = "\\140", ['@'] = "\\100"};
    (void)putc('"', out);
    write_replaced(out, text, table);
    (void)putc('"', out);
}

void escape_script(FILE *out, const char *text)
{
    static replacements table = {['\\'] = "\\\\"}; /* for bytes that are spelled out */
    (void)putc('"', out);
    while (*text) {
        character next = next_character(text);
        next.printable = next.valid;
        if ((unsigned char)*text < ' ' || strchr("\"\\<", *text))
            (void)fprintf(out, "\\u%04x", (unsigned)*text);
        else
            write_character(out, text, next, table);
        text += next.size;
    }
    (void)putc('"', out);
}

static replacements unchanged = {NULL};

void escape_terminal(FILE *out, const char *text)
{
    write_replaced(out, text, unchanged);
}

void escape_utf8(FILE *out, const char *text)
{
    while (*text) {
        character next = next_character(text);
        next.printable = next.valid;
        write_character(out, text, next, unchanged);
        text += next.size;
    }
}

char *escaped_copy(text_escaper *escape, const char *text)
{
    char *copy = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&copy, &size);
    if (!out)
        return NULL;
    escape(out, text);
    const bool written = !ferror(out);
    if (fclose(out) == 0 && written)
        return copy;
    free(copy);
    return NULL;
}

static size_t columns_of(const char *text, character next)
{
    if (next.printable)
        return next.columns;
    spelling spelled;
    spell(spelled, text, next.size);
    return strlen(spelled);
}

size_t terminal_width(const char *text)
{
    size_t width = 0;
    while (*text) {
        const character next = next_character(text);
        width += columns_of(text, next);
        text += next.size;
    }
    return width;
}

size_t escape_terminal_within(FILE *out, const char *text, size_t width)
{
    const size_t whole = terminal_width(text);
    const size_t dots = whole > width ? HDX_MIN(width, strlen("...")) : 0;
    const size_t front = whole > width ? (width - dots) / 2 : whole;
    const size_t back = whole > width ? width - dots - front : 0;
    size_t filled = dots;
    bool cut = false;
    for (size_t column = 0; *text;) {
        const character next = next_character(text);
        const size_t columns = columns_of(text, next);
        if (column + columns <= front || whole - column <= back) {
            write_character(out, text, next, unchanged);
            filled += columns;
        } else if (!cut) {
            (void)fwrite("...", 1, dots, out);
            cut = true;
        }
        column += columns;
        text += next.size;
    }
    return filled;
}
