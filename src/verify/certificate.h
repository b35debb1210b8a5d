/* The checker of certificates. This folder is all that a reader has to trust: it uses nothing of
 * the solvers or the prover. docs/certificates.md has the format, and the proof of each rule. */
#ifndef HDX_VERIFY_CERTIFICATE_H
#define HDX_VERIFY_CERTIFICATE_H

#include "puzzle/puzzle.h"

enum {
    HDX_CERTIFICATE_VERSION = 2, /* the latest; a line has the earliest that has its rules */
    HDX_CERTIFICATE_MOST_BYTES = 32 << 20,
    HDX_CERTIFICATE_MOST_VALUES = 400000,
};

typedef enum {
    HDX_CERTIFICATE_REJECTED,
    HDX_CERTIFICATE_UNCERTIFIED, /* all that it argues holds, but that does not prove its answer */
    HDX_CERTIFICATE_OK,
} hdx_certificate_status;

typedef struct {
    hdx_certificate_status status;
    uint32_t lower;  /* the bound that it proves, unless it is rejected */
    hdx_error words; /* what it proves, or why not; none of them come from the certificate */
} hdx_certificate_verdict;

/* Judges one line of a certificate file, which may hold any bytes. False means out of memory. */
bool hdx_certificate_check(const hdx_puzzle *puzzle, const char *text, size_t size,
                           hdx_certificate_verdict *verdict, hdx_error *error);

#endif
