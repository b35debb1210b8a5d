#include "cli/cli.h"

#include <stdlib.h>

#include "bench/support/message.h"
#include "support/number.h"

char *const *cli_typed_arguments;

static exit_status status_of(const hdx_error *error)
{
    return error->kind == HDX_ERROR_SYSTEM ? STATUS_SYSTEM : STATUS_BAD_INPUT;
}

void cli_remark(const hdx_error *remark)
{
    print_message("holedox", remark);
}

exit_status cli_fail(const hdx_error *error)
{
    cli_remark(error);
    return status_of(error);
}

void cli_require(const struct argp_state *state, bool ok, const hdx_error *error)
{
    if (ok)
        return;
    print_message(state->name, error);
    exit((int)status_of(error));
}

uint64_t cli_integer(const struct argp_state *state, const char *option, const char *text,
                     uint64_t least, uint64_t most)
{
    hdx_error error;
    uint64_t value = 0;
    cli_require(state, hdx_parse_integer(option, text, least, most, &value, &error), &error);
    return value;
}

double cli_real(const struct argp_state *state, const char *option, const char *text, double least,
                double most)
{
    hdx_error error;
    double value = 0;
    cli_require(state, hdx_parse_real(option, text, least, most, &value, &error), &error);
    return value;
}
