/* Values in braces, as values.h reads them: "astar:weight={1,2}" stands for two texts. */
#ifndef BENCH_EXEC_BRACES_H
#define BENCH_EXEC_BRACES_H

#include "holedox.h"

/* `suffix` tells the texts apart in a name: "-2-deep" for the values 2 and deep, and "" where
 * there are no braces. Both last for the call. */
typedef bool braces_visitor(void *data, const char *text, const char *suffix, hdx_error *error);

/* Visits each text that the pattern stands for, with the last list changing fastest. Spaces around
 * a value are dropped. Visits none if the pattern is malformed, or stands for more than `most`. */
bool braces_expand(const char *pattern, size_t most, braces_visitor *visit, void *data,
                   hdx_error *error);

#endif
