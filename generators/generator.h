/* Makes the puzzles of a request, one at a time and without duplicates. Puzzle K depends only on
 * the request's settings, never on the count, the machine or the time. */
#ifndef GENERATORS_GENERATOR_H
#define GENERATORS_GENERATOR_H

#include "generators/request.h"

typedef struct generator generator;

/* The registry, which may be NULL, and the request's texts must outlive the generator. */
generator *generator_new(const gen_request *request, const hdx_registry *registry,
                         hdx_error *error);
/* The puzzle has its id, family and origin, and lasts until the next call. NULL with
 * HDX_ERROR_NONE is the end. */
const hdx_puzzle *generator_next(generator *maker, hdx_error *error);
void generator_free(generator *maker);

#endif
