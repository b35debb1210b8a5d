/* Finds the argument for an answer, whichever solver gave it. Nothing here has to be trusted: what
 * it writes counts only once src/verify has accepted it. */
#ifndef HDX_PROVE_PROVE_H
#define HDX_PROVE_PROVE_H

#include <jansson.h>

#include "state/record.h"
#include "verify/rules.h"

enum {
    /* The prover does all that the checker will, so what it finds with this much can be checked. */
    HDX_PROVER_MOST_WORK = HDX_CHECKER_MOST_WORK / 4 * 3,
};

typedef struct {
    int64_t work;
    double seconds; /* or 0 */
    uint64_t bytes; /* or 0 */
} hdx_prover_limits;

/* A line of a certificate file, for the caller to release; NULL means out of memory. `promise` is
 * the solver's. With only a limit on work, which is a count, the line is the same on every machine.
 * `stop` gets the limit on time or memory that left the answer unproved, or HDX_STOP_SOLVED. */
json_t *hdx_prove(const hdx_puzzle *puzzle, const hdx_record *record, double promise,
                  hdx_prover_limits limits, hdx_stop *stop, hdx_error *error);

#endif
