/* Opens an input, tells its format, and hands each case to that format's parser. */
#include <errno.h>

#include "formats/codec.h"
#include "formats/format.h"

static hdx_reader *open_reader(int fd, const char *text, size_t size, const char *name,
                               hdx_error *error)
{
    hdx_reader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        HDX_FAIL_MEMORY(error);
        return NULL;
    }
    reader->tokenize = hdx_tokenizer_at(0);
    reader->puzzle.snake = reader->snake;
    reader->puzzle.expected = HDX_ANSWER_UNKNOWN;
    hdx_source *source = &reader->source;
    source->name = name;
    source->fd = fd;
    source->text = text;
    source->text_left = size;
    source->at = source->end = source->buffer;
    source->line = source->token_line = 1;
    return reader;
}

hdx_reader *hdx_reader_from_fd(int fd, const char *name, hdx_error *error)
{
    if (fd >= 0)
        return open_reader(fd, NULL, 0, name, error);
    HDX_FAIL(error, "%s is not open", name);
    return NULL;
}

hdx_reader *hdx_reader_from_text(const char *text, size_t size, const char *name, hdx_error *error)
{
    return open_reader(-1, text, size, name, error);
}

void hdx_reader_free(hdx_reader *reader)
{
    if (!reader)
        return;
    hdx_puzzle_clear(&reader->puzzle);
    free(reader->line);
    free(reader);
}

void hdx_reader_set_rule(hdx_reader *reader, hdx_rule rule)
{
    reader->rule_is_set = true;
    reader->rule = rule;
}

void hdx_reader_set_poj_options(hdx_reader *reader, bool keeps_listing, bool concatenated)
{
    reader->keeps_listing = keeps_listing;
    reader->concatenated = concatenated;
}

void hdx_reader_before_read(hdx_reader *reader, void (*hook)(void *data), void *data)
{
    reader->source.before_read = hook;
    reader->source.before_read_data = data;
}

hdx_format hdx_reader_format(const hdx_reader *reader)
{
    return reader->format;
}

uint64_t hdx_reader_puzzle_line(const hdx_reader *reader)
{
    return reader->puzzle_line;
}

uint64_t hdx_reader_unread_line(const hdx_reader *reader)
{
    return reader->unread_line;
}

static uint32_t numbers_on_line(hdx_source *source)
{
    uint32_t count = 0;
    bool in_number = false;
    for (size_t i = 0; i < HDX_SOURCE_CHUNK && count < 3; i++) {
        const int byte = hdx_source_peek(source, i);
        if (byte == HDX_END_OF_INPUT || byte == '\n' || byte == '\r')
            break;
        const bool digit = byte >= '0' && byte <= '9';
        count += digit && !in_number;
        in_number = digit;
    }
    return count;
}

static bool detect_format(hdx_reader *reader, hdx_error *error)
{
    hdx_source *source = &reader->source;
    if (hdx_starts_as_utf16(hdx_source_peek(source, 0), hdx_source_peek(source, 1)))
        return HDX_FAIL_TOKEN(source, error, "the file is UTF-16; save it as UTF-8 or ASCII");
    const int first = hdx_source_skip_blanks(source);
    if (first == '{')
        reader->format = HDX_FORMAT_JSONL;
    else if ((first >= '0' && first <= '9') || first == '-' || first == HDX_END_OF_INPUT)
        reader->format = numbers_on_line(source) == 2 ? HDX_FORMAT_GRID : HDX_FORMAT_POJ;
    else
        return HDX_FAIL_AT(error, source->name, source->line,
                           "this is no puzzle file: the first line should be 'rows cols length' "
                           "(POJ), 'rows cols' (grid) or a JSON object");
    return true;
}

static bool read_case(hdx_reader *reader, hdx_error *error)
{
    if (!reader->started && !detect_format(reader, error))
        return false;
    reader->started = true;
    if (hdx_source_skip_blanks(&reader->source) == HDX_END_OF_INPUT) {
        reader->finished = true;
        return true;
    }
    reader->puzzle_line = reader->source.line;
    return hdx_codec_of(reader->format)->read(reader, error);
}

const hdx_puzzle *hdx_reader_next(hdx_reader *reader, hdx_error *error)
{
    error->kind = HDX_ERROR_NONE;
    if (reader->finished)
        return NULL;
    bool ok = read_case(reader, error);
    if (reader->source.read_errno) {
        errno = reader->source.read_errno;
        ok = HDX_FAIL_ERRNO(error, errno == EISDIR ? HDX_ERROR_INPUT : HDX_ERROR_SYSTEM,
                            "cannot read %s", reader->source.name);
    }
    reader->finished |= !ok;
    /* A stored answer holds only under the stored rule. */
    if (reader->rule_is_set && reader->puzzle.rule != reader->rule) {
        reader->puzzle.rule = reader->rule;
        reader->puzzle.expected = HDX_ANSWER_UNKNOWN;
    }
    return reader->finished ? NULL : &reader->puzzle;
}
