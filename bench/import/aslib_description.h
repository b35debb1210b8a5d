/* The description of an ASlib scenario, which is YAML. */
#ifndef BENCH_IMPORT_ASLIB_DESCRIPTION_H
#define BENCH_IMPORT_ASLIB_DESCRIPTION_H

#include <jansson.h>

#include "holedox.h"

/* Gives its top-level mapping, in which every scalar is a string; or NULL. */
json_t *description_read(const char *path, hdx_error *error);

/* An item of a list, and NULL past the last. Descriptions write a list of one as a bare scalar. */
const char *description_item(const json_t *list, size_t index);
/* A limit, or 0 where it is absent or "?". */
double description_limit(const json_t *description, const char *key);

#endif
