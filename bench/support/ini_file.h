/* INI files. inih would cut long lines, and shell commands at " ;", join indented lines, and pass
 * over empty sections. */
#ifndef BENCH_SUPPORT_INI_FILE_H
#define BENCH_SUPPORT_INI_FILE_H

#include "holedox.h"

enum {
    INI_MAX_HEADING = 48,
    INI_MAX_KEY = 80,
};

typedef struct {
    const char *section;   /* "" before the first heading */
    const char *key;       /* in lower case, with - between words; NULL for the heading itself */
    const char *typed_key; /* as it stands, up to INI_MAX_KEY bytes */
    char *value;           /* the rest of the line, with any comment; it may be changed */
    uint64_t line;
} ini_entry;

/* A failure is given its file and line by the caller. */
typedef bool ini_visitor(void *data, const ini_entry *entry, hdx_error *error);

bool ini_file_read(FILE *file, const char *name, ini_visitor *visit, void *data, hdx_error *error);
/* Drops a comment, which starts with ';' or '#' after white space, and quotes round the rest. */
char *ini_plain_value(char *value);
/* For words of the format, never a user's names: in lower case, with plain spaces, in place. */
char *ini_plain_words(char *text);

#endif
