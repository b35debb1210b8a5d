/* The words of a file of any size, as white space separates them. */
#ifndef PROBLEMS_FILES_WORDS_H
#define PROBLEMS_FILES_WORDS_H

#include "holedox.h"

enum {
    WORD_BYTES = 255, /* a longer word comes in pieces */
};

typedef struct {
    FILE *file;
    const char *path;
    char text[WORD_BYTES + 1];
    size_t size;
    bool continues;   /* in the next piece */
    bool starts_line; /* it is the first word of its line */
    uint64_t line;    /* from 1 */
    uint64_t start;   /* the bytes before the first line: those of a byte order mark */
    uint64_t offset;  /* the bytes read */
    bool is_utf16;
    /* Private. */
    bool after_newline;
} word_reader;

bool words_open(word_reader *words, const char *path, hdx_error *error);
/* False at the end, where the text is empty. */
bool words_next(word_reader *words);
void words_skip_line(word_reader *words);
/* Gives `ok`, unless a read failed. Accepts a reader that is {0} or failed to open. */
bool words_close(word_reader *words, bool ok, hdx_error *error);

bool words_is(const word_reader *words, const char *text);
/* A whole number of up to 18 digits. */
bool words_integer(const word_reader *words, int64_t *value);
/* Whether the whole text is a finite decimal number. */
bool read_decimal(const char *text, double *value);

#endif
