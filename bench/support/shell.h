/* Words for a POSIX shell, which reads each back as the same bytes and runs nothing in it.
 * A failed write stays in the stream's error flag. */
#ifndef BENCH_SUPPORT_SHELL_H
#define BENCH_SUPPORT_SHELL_H

#include "holedox.h"

/* These need no quoting. */
#define SHELL_PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%"

/* One word, quoted where it needs to be. Bytes that a terminal cannot show are left to printf. */
void escape_shell(FILE *out, const char *text);
/* A word that printf, given it as its format, prints as `text`. It is one line of ASCII. */
void escape_printf_format(FILE *out, const char *text);
/* The words, up to a NULL, with spaces between. */
void shell_write_words(FILE *out, char *const *words);
/* The same, malloc'ed. NULL means out of memory. */
char *shell_join(char *const *words);

/* The words of a command that is nothing but words, perhaps quoted, up to a NULL and in one
 * malloc'ed block. NULL if it needs a shell, or memory ran out. */
char **shell_split(const char *command);

/* Fills each %s of the pattern with a text as it is, and each %w with a text as one word for the
 * shell. The result is malloc'ed; NULL means out of memory. */
char *command_of(hdx_error *error, const char *pattern, ...);

#endif
