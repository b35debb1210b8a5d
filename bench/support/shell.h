/* Words for a POSIX shell, which reads each back as the same bytes and runs nothing in it.
 * A failed write stays in the stream's error flag. */
#ifndef BENCH_SUPPORT_SHELL_H
#define BENCH_SUPPORT_SHELL_H

#include <stdio.h>

/* One word, quoted where it needs to be. Bytes that a terminal cannot show are left to printf. */
void escape_shell(FILE *out, const char *text);
/* A word that printf, given it as its format, prints as `text`. It is one line of ASCII. */
void escape_printf_format(FILE *out, const char *text);
/* The words, up to a NULL, with spaces between. */
void shell_write_words(FILE *out, char *const *words);
/* The same, malloc'ed. NULL means out of memory. */
char *shell_join(char *const *words);

#endif
