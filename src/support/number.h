/* Numbers that users type. `what` names the value in the message. */
#ifndef HDX_SUPPORT_NUMBER_H
#define HDX_SUPPORT_NUMBER_H

#include "holedox.h"

bool hdx_parse_integer(const char *what, const char *text, uint64_t least, uint64_t most,
                       uint64_t *value, hdx_error *error);
bool hdx_parse_real(const char *what, const char *text, double least, double most, double *value,
                    hdx_error *error);

#endif
