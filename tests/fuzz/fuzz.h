/* What the libFuzzer targets share. Each aborts where a parser breaks its promise. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "puzzle/puzzle.h"

#define FUZZ_NAME "input"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define DEMAND(condition) ((condition) ? (void)0 : fuzz_abort(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_abort(const char *condition, const char *file, int line);

FILE *fuzz_open(const uint8_t *data, size_t size);
/* Bad input must be refused as such, in a message that names the file. */
void demand_clear_refusal(const hdx_error *error);
void demand_valid_puzzle(const hdx_puzzle *puzzle);
/* Reads the bytes as they are, and again after `opening`, a puzzle that selects one parser.
 * Each puzzle must be valid, and come back unchanged from each format that holds it. */
void fuzz_puzzles(const char *opening, const uint8_t *data, size_t size);

#endif
