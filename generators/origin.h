/* The id, family and origin that say how a puzzle was made. */
#ifndef GENERATORS_ORIGIN_H
#define GENERATORS_ORIGIN_H

#include "generators/source.h"

/* What the puzzles of a request have in common, as UTF-8. */
typedef struct {
    char *family;
    char *id_start;
    char *settings; /* the text of a JSON object, not yet closed */
} puzzle_origin;

/* Free the origin even after a failure. */
bool origin_prepare(puzzle_origin *origin, const puzzle_source *source, hdx_error *error);
/* `number` is the puzzle's place in the output, or its entry's in a scenario, from 1. */
bool origin_stamp(const puzzle_origin *origin, uint64_t number, hdx_puzzle *puzzle,
                  hdx_error *error);
void origin_free(puzzle_origin *origin);

#endif
