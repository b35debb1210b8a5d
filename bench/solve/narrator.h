/* A certificate's argument in words, for `solve --explain`. */
#ifndef BENCH_SOLVE_NARRATOR_H
#define BENCH_SOLVE_NARRATOR_H

#include <jansson.h>

#include "verify/certificate.h"

/* `line` is the prover's, and `verdict` is what the checker made of it. */
bool narrate_certificate(FILE *out, const hdx_puzzle *puzzle, const json_t *line,
                         const hdx_certificate_verdict *verdict, hdx_error *error);

#endif
