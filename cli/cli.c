#include "cli/cli.h"

#include <stdlib.h>

#include "support/number.h"

char *const *cli_typed_arguments;

static exit_status status_of(const hdx_error *error)
{
    return error->kind == HDX_ERROR_SYSTEM ? STATUS_SYSTEM : STATUS_BAD_INPUT;
}

exit_status cli_fail(const hdx_error *error)
{
    /* Results come before the message that ends them. main() reports a failure to flush. */
    (void)fflush(stdout);
    (void)fprintf(stderr, "%s%s\n", error->line ? "" : "holedox: ", error->message);
    return status_of(error);
}

void cli_require(const struct argp_state *state, bool ok, const hdx_error *error)
{
    if (!ok)
        argp_failure(state, (int)status_of(error), 0, "%s", error->message);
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
