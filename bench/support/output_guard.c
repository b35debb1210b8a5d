#include "bench/support/output_guard.h"

#include <errno.h>
#include <fcntl.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/error.h"
#include "support/text.h"

#define BLANKS "[[:space:]]*"
/* A declaration, comments and a document type may come before the root. */
#define XML_ROOT(name) "^(" BLANKS "<[?!][^>]*>)*" BLANKS "<" name
/* Other tools may reorder the members. No string can imitate this, as its quotes are escaped. */
#define JSON_FORMAT(name) "^\\{[^\n]*\"format\"" BLANKS ":" BLANKS "\"" name "\""

enum {
    OPENING_BYTES = 4096,
};

typedef struct {
    const char *name;
    const char *opening;   /* a regular expression for the start of the file, or NULL */
    const char *extension; /* that marks the kind where the start tells nothing, or NULL */
} kind_info;

static const kind_info kinds[FILE_KIND_COUNT] = {
    [FILE_NEW] = {"empty", NULL, NULL},
    [FILE_RESULTS] = {"a results file", JSON_FORMAT(RESULTS_FORMAT), NULL},
    [FILE_TUNING] = {"the file of a tuning", JSON_FORMAT(TUNING_FORMAT), NULL},
    [FILE_CERTIFICATES] = {"a file of certificates",
                           "^\\{ *\"version\": *[0-9]+, *\"answer\":", NULL},
    [FILE_HTML] = {"an HTML page", XML_ROOT("(!doctype html|html)"), ".html"},
    [FILE_SVG] = {"an SVG image", XML_ROOT("svg"), ".svg"},
    [FILE_PDF] = {"a PDF file", "^%PDF-", ".pdf"},
    [FILE_PNG] = {"a PNG image", "^\x89PNG", ".png"},
    [FILE_PLOT_SCRIPT] = {"a gnuplot script", NULL, ".gp"},
    [FILE_PLOT_DATA] = {"a plot's data", NULL, ".dat"},
    [FILE_TIMINGS] = {"a table of timings", "^block,old_", ".csv"},
    [FILE_HISTORY] = {"a history of commits", JSON_FORMAT(HISTORY_FORMAT), NULL},
    [FILE_CHECK_CSV] = {"a table of checks",
                        "^solver(,[^\n]*)?($|\n(\"[^\n]*\"|[^,\n]*)(,[a-z ]*)*(\n|$))", NULL},
    [FILE_TAP] = {"a TAP report", "^TAP version", NULL},
    [FILE_JUNIT] = {"a JUnit report", XML_ROOT("testsuite"), NULL},
};

static bool opens_as(const char *text, file_kind kind)
{
    regex_t pattern;
    if (!kinds[kind].opening ||
        regcomp(&pattern, kinds[kind].opening, REG_EXTENDED | REG_ICASE | REG_NOSUB) != 0)
        return false;
    const bool found = regexec(&pattern, text, 0, NULL, 0) == 0;
    regfree(&pattern);
    return found;
}

/* A benchmark that was killed may have written no more than this. */
static bool is_torn_header(const char *text, size_t size)
{
    static const char header[] = "{\"format\":\"" RESULTS_FORMAT "\"";
    return size < sizeof header && memcmp(text, header, size) == 0;
}

static bool is_named_as(const char *path, file_kind kind)
{
    const char *dot = strrchr(path, '.'), *extension = kinds[kind].extension;
    return dot && extension && strcasecmp(dot, extension) == 0;
}

static bool has_separator(const char *text, size_t size)
{
    return memchr(text, ',', size) || memchr(text, ';', size) || memchr(text, '\t', size);
}

/* Gives the size that it read, or -1 with errno set. `start` must be zeros. */
static ssize_t read_opening(const char *path, char start[OPENING_BYTES + 1])
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t size = fd < 0 ? -1 : read(fd, start, OPENING_BYTES);
    const int cause = errno;
    if (fd >= 0)
        (void)close(fd);
    errno = cause;
    return size;
}

static const char *after_byte_order_mark(const char *text)
{
    const size_t mark = strlen(HDX_BYTE_ORDER_MARK);
    return text + (strncmp(text, HDX_BYTE_ORDER_MARK, mark) == 0 ? mark : 0);
}

bool file_is_of_kind(const char *path, file_kind kind)
{
    char start[OPENING_BYTES + 1] = {0};
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && read_opening(path, start) > 0 &&
           opens_as(after_byte_order_mark(start), kind);
}

/* `target` is where `path` leads. */
static bool check_kind(const char *path, const char *target, file_kind kind, hdx_error *error)
{
    char start[OPENING_BYTES + 1] = {0};
    const ssize_t size = read_opening(target, start);
    if (size < 0)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "%s is not replaced, since it cannot be read",
                              path);
    if (size == 0)
        return true;
    const char *text = after_byte_order_mark(start);
    if (opens_as(text, kind) || (kind == FILE_RESULTS && is_torn_header(start, (size_t)size)))
        return true;
    for (file_kind other = 0; other < FILE_KIND_COUNT; other++)
        if (opens_as(text, other))
            return HDX_FAIL(error, "%s is %s and not %s, so it is not replaced", path,
                            kinds[other].name, kinds[kind].name);
    /* Tables of every kind share their extension. */
    const bool is_other_table = kind == FILE_TIMINGS && has_separator(start, (size_t)size);
    return (is_named_as(target, kind) && !is_other_table) ||
           HDX_FAIL(error, "%s exists and is not %s, so it is not replaced", path,
                    kinds[kind].name);
}

bool guard_output(const char *path, file_kind kind, char *const *inputs, size_t count,
                  hdx_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    bool is_input = is_same_file("-", path);
    for (size_t i = 0; i < count; i++)
        is_input = is_input || is_same_file(inputs[i], path);
    if (is_input)
        return HDX_FAIL(error, "%s is an input, so it is not replaced", path);
    char *target = follow_links(path);
    const bool ok = target ? is_in_proc(target) || check_kind(path, target, kind, error)
                           : HDX_FAIL_MEMORY(error);
    free(target);
    return ok;
}
