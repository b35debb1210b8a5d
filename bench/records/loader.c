#include "bench/records/loader.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench/records/lines.h"
#include "support/array.h"
#include "support/error.h"
#include "support/text.h"

enum {
    READ_BYTES = 64 << 10, /* at a time; stdio's own buffer costs a large file many system calls */
};

typedef struct {
    experiment *e;
    FILE *in;
    scan_extent extent;
    uint64_t line;
    bool torn, past_head;
} loader;

static bool note_stored(loader *l, hdx_error *error)
{
    l->past_head = true;
    return experiment_note_stored(l->e, error) &&
           (l->e->instance_count <= experiment_share(l->e) ||
            HDX_FAIL(error, "there are more %ss than the first line says",
                     l->e->problem->type->noun));
}

static bool read_object(loader *l, json_t *line, hdx_error *error)
{
    const char *type;
    if (l->e->solver_count == 0)
        return header_from_json(l->e, line, error);
    if (json_object_get(line, "format"))
        return HDX_FAIL(error, "another file starts here; 'holedox merge' joins shards");
    if (!member_text(line, "type", &type, error))
        return false;
    const scan_result stored =
        l->e->problem->type->format->read_line(l->e->store, type, line, error);
    if (stored != SCAN_DECLINED)
        return stored == SCAN_ADDED && note_stored(l, error);
    if (strcmp(type, "run") == 0)
        return run_from_json(l->e, line, error);
    if (strcmp(type, "fault") == 0)
        return fault_from_json(l->e, line, error);
    if (strcmp(type, "session") == 0)
        return session_from_json(l->e, line, error);
    l->e->finished = strcmp(type, "end") == 0;
    return l->e->finished || HDX_FAIL(error, "\"type\" must be session, %s, run, fault or end",
                                      l->e->problem->description ? "instance" : "board, puzzle");
}

/* Consumes white space, and gives the byte after it, which stays unread. */
static int skip_space(FILE *in, uint64_t *bytes, uint64_t *lines)
{
    int byte;
    while (isspace(byte = getc(in))) {
        ++*bytes;
        *lines += byte == '\n';
    }
    return ungetc(byte, in);
}

static bool starts_as_header(const char *text, size_t length)
{
    static const char start[] = "{\"format\":\"" RESULTS_FORMAT "\"";
    return memcmp(text, start, HDX_MIN(length, strlen(start))) == 0;
}

/* Resuming cuts a torn line off, so nothing else may pass for one: not a line before the last,
 * some other kind of file, or many lines run together. */
static bool read_broken_line(loader *l, const char *text, size_t length, const json_error_t *syntax,
                             hdx_error *error)
{
    const enum json_error_code cause = json_error_code(syntax);
    const bool first = l->e->solver_count == 0;
    uint64_t bytes = 0, lines = 0;
    if (cause == json_error_out_of_memory)
        return HDX_FAIL_MEMORY(error);
    if (first && !starts_as_header(text, length))
        return HDX_FAIL(error, NOT_RESULTS);
    if (cause == json_error_end_of_input_expected)
        return HDX_FAIL(error, "more follows the JSON object; each must end with a line feed");
    l->torn = feof(l->in) || (!first && cause == json_error_premature_end_of_input &&
                              skip_space(l->in, &bytes, &lines) == EOF);
    return l->torn || HDX_FAIL(error, "this line is not JSON: %s", syntax->text);
}

static scan_result scan_line(loader *l, char *text, const char *end, hdx_error *error)
{
    const instance_format *format = l->e->problem->type->format;
    scan_result result = run_scan(l->e, text, end, error);
    if (result != SCAN_DECLINED || !format->scan_line)
        return result;
    result = format->scan_line(l->e->store, text, end, error);
    return result == SCAN_ADDED ? scan_outcome(note_stored(l, error)) : result;
}

static bool read_line(loader *l, char *text, size_t length, hdx_error *error)
{
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;

    if (length == 0)
        return true;
    const scan_result scanned =
        l->e->solver_count ? scan_line(l, text, text + length, error) : SCAN_DECLINED;
    if (scanned != SCAN_DECLINED)
        return scanned == SCAN_ADDED;
    json_error_t syntax;
    json_t *line = json_loadb(text, length, JSON_REJECT_DUPLICATES, &syntax);
    const bool ok =
        line ? read_object(l, line, error) : read_broken_line(l, text, length, &syntax, error);
    json_decref(line);
    return ok;
}

/* Refuses other kinds of file by their first byte, since they may have no end of line. */
static bool read_start(loader *l, sound_part *sound, hdx_error *error)
{
    for (const char *mark = HDX_BYTE_ORDER_MARK; *mark; mark++) {
        const int byte = getc(l->in);
        if (byte != (unsigned char)*mark) {
            (void)ungetc(byte, l->in);
            break;
        }
        sound->bytes++;
    }
    const int first = skip_space(l->in, &sound->bytes, &sound->lines);
    l->line = sound->lines + 1;
    if (first == 0xff || first == 0xfe)
        return HDX_FAIL(error, "this file is UTF-16; save it as UTF-8");
    if (first == 0x1f)
        return HDX_FAIL(error, "this file is compressed; unpack it with gunzip");
    return first == '{' || first == EOF || HDX_FAIL(error, NOT_RESULTS);
}

static bool has_enough(const loader *l)
{
    return l->extent == SCAN_HEAD && l->past_head;
}

static bool read_lines(loader *l, sound_part *sound, hdx_error *error)
{
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length;
    bool ok = true;
    while (ok && !l->torn && !has_enough(l) && (length = getline(&text, &capacity, l->in)) > 0) {
        l->line = sound->lines + 1;
        const bool lacks_newline = text[length - 1] != '\n';
        ok = read_line(l, text, (size_t)length, error);
        if (!l->torn)
            *sound = (sound_part){sound->bytes + (uint64_t)length, l->line, lacks_newline};
    }
    free(text);
    return ok;
}

bool results_scan(experiment *e, FILE *in, const char *name, scan_extent extent, sound_part *sound,
                  hdx_error *error)
{
    *e = (experiment){.shard = WHOLE_EXPERIMENT};
    *sound = (sound_part){0};
    if (extent == SCAN_LEAN)
        e->run_store.unwanted = ~(UINT64_C(1) << HDX_METRIC_WALL | UINT64_C(1) << HDX_METRIC_CPU |
                                  UINT64_C(1) << HDX_METRIC_EXPANDED);
    loader l = {.e = e, .in = in, .extent = extent};
    bool ok = read_start(&l, sound, error) && read_lines(&l, sound, error);
    if (ferror(in) || (ok && !feof(in) && !has_enough(&l)))
        ok = HDX_FAIL_ERRNO(error, errno == EISDIR ? HDX_ERROR_INPUT : HDX_ERROR_SYSTEM,
                            "cannot read %s", name);
    else if (!ok)
        hdx_error_locate(error, name, l.line);
    e->finished = e->finished && !l.torn;
    if (!ok)
        experiment_free(e);
    return ok;
}

static bool read_extent(experiment *e, FILE *in, const char *name, scan_extent extent,
                        hdx_error *error)
{
    sound_part sound;
    if (!results_scan(e, in, name, extent, &sound, error))
        return false;
    if (e->solver_count > 0 && (extent == SCAN_HEAD || e->instance_count == experiment_share(e)))
        return true;
    experiment_free(e);
    return HDX_FAIL_AT(error, name, sound.lines + 1,
                       "the file ends before its first run, so it has no results");
}

static bool load_extent(experiment *e, const char *path, scan_extent extent, hdx_error *error)
{
    if (strcmp(path, "-") == 0)
        return read_extent(e, stdin, "<stdin>", extent, error);
    *e = (experiment){0};
    FILE *in = fopen(path, "re");
    if (!in)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_INPUT, "cannot open %s", path);
    char buffer[READ_BYTES];
    (void)setvbuf(in, buffer, _IOFBF, sizeof buffer);
    const bool ok = read_extent(e, in, path, extent, error);
    (void)fclose(in);
    return ok;
}

bool results_read(experiment *e, FILE *in, const char *name, hdx_error *error)
{
    return read_extent(e, in, name, SCAN_ALL, error);
}

bool results_load(experiment *e, const char *path, hdx_error *error)
{
    return load_extent(e, path, SCAN_ALL, error);
}

bool results_load_lean(experiment *e, const char *path, hdx_error *error)
{
    return load_extent(e, path, SCAN_LEAN, error);
}

bool results_load_head(experiment *e, const char *path, hdx_error *error)
{
    return load_extent(e, path, SCAN_HEAD, error);
}

bool holds_results(int fd)
{
    char start[256];
    const ssize_t size = pread(fd, start, sizeof start - 1, 0);
    start[size > 0 ? size : 0] = '\0';
    return strstr(start, "\"" RESULTS_FORMAT "\"") != NULL;
}

bool path_holds_results(const char *path)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const bool found = fd >= 0 && holds_results(fd);
    if (fd >= 0)
        (void)close(fd);
    return found;
}
