/* Small random changes to a puzzle. */
#ifndef GENERATORS_MUTATE_H
#define GENERATORS_MUTATE_H

#include "generators/draft.h"
#include "generators/request.h"

/* Makes the draft a changed copy of `parent`, within the request's sizes; on a map, only the snake
 * and the exit change. It may be a misfit, or by chance the same puzzle. */
bool mutate(puzzle_draft *draft, const hdx_puzzle *parent, const gen_request *request,
            hdx_error *error);

#endif
