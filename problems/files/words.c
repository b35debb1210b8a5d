#include "problems/files/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/error.h"
#include "support/text.h"

static bool is_space(int byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

bool words_open(word_reader *words, const char *path, hdx_error *error)
{
    *words =
        (word_reader){.file = fopen(path, "re"), .path = path, .line = 1, .after_newline = true};
    char mark[4] = "";
    if (words->file && fread(mark, 1, 3, words->file) == 3 &&
        strcmp(mark, HDX_BYTE_ORDER_MARK) == 0)
        words->offset = words->start = 3;
    words->is_utf16 = strncmp(mark, "\xFF\xFE", 2) == 0 || strncmp(mark, "\xFE\xFF", 2) == 0;
    return (words->file && fseeko(words->file, (off_t)words->start, SEEK_SET) == 0) ||
           HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot read %s", path);
}

static int take(word_reader *words)
{
    const int byte = getc_unlocked(words->file);
    words->offset += byte != EOF;
    return byte;
}

static void put_back(word_reader *words, int byte)
{
    words->offset -= ungetc(byte, words->file) != EOF;
}

bool words_next(word_reader *words)
{
    int byte;
    uint64_t line = words->line;
    while (is_space(byte = take(words))) {
        line += byte == '\n';
        words->after_newline |= byte == '\n';
    }
    words->starts_line = words->after_newline;
    words->after_newline = false;
    for (words->size = 0; byte != EOF && !is_space(byte) && words->size < WORD_BYTES;
         byte = take(words))
        words->text[words->size++] = (char)byte;
    words->text[words->size] = '\0';
    words->continues = byte != EOF && !is_space(byte);
    put_back(words, byte);
    if (words->size > 0)
        words->line = line;
    return words->size > 0;
}

void words_skip_line(word_reader *words)
{
    int byte;
    do
        byte = take(words);
    while (byte != EOF && byte != '\n');
    put_back(words, byte);
}

bool words_close(word_reader *words, bool ok, hdx_error *error)
{
    if (!words->file)
        return ok;
    if (ferror(words->file))
        ok = HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot read %s", words->path);
    (void)fclose(words->file);
    words->file = NULL;
    return ok;
}

bool words_is(const word_reader *words, const char *text)
{
    return words->size == strlen(text) && strcmp(words->text, text) == 0;
}

bool words_integer(const word_reader *words, int64_t *value)
{
    const size_t most_digits = 18, first = words->text[0] == '-';
    if (words->size == first || words->size - first > most_digits)
        return false;
    int64_t number = 0;
    for (size_t i = first; i < words->size; i++) {
        if (words->text[i] < '0' || words->text[i] > '9')
            return false;
        number = 10 * number + (words->text[i] - '0');
    }
    *value = first ? -number : number;
    return true;
}

bool read_decimal(const char *text, double *value)
{
    char *end;
    *value = strtod(text, &end);
    return end > text && !*end && !text[strspn(text, "0123456789+-.eE")] && isfinite(*value);
}
