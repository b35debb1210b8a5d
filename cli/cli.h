/* What the commands share: exit codes, messages and the reading of arguments. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <argp.h>

#include "holedox.h"

enum {
    MAX_JOBS = 1024,
    /* Groups of options in --help. The heading of the rare ones comes with --id. */
    COMMON_OPTIONS = 1,
    RARE_OPTIONS = 99,
};

typedef enum {
    STATUS_OK = 0,
    STATUS_SOLVER_FAULT = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_REGRESSION = 3,
    STATUS_LIMIT = 4,
    STATUS_SYSTEM = 5,
    STATUS_UNDECIDED = 6,
} exit_status;

typedef struct {
    const char *name;
    const char *summary;
    const char *example;
    /* argv[0] is "holedox NAME". main() flushes standard output, and reports a failed write. */
    exit_status (*run)(int argc, char **argv);
} cli_command;

/* The program's arguments as they were typed, ending with NULL. */
extern char *const *cli_typed_arguments;

/* Prints a message that does not end the command. */
void cli_remark(const hdx_error *remark);
/* Prints the error and gives its exit code. */
exit_status cli_fail(const hdx_error *error);

/* For results in which no solver is at fault. */
static inline exit_status status_of_checker(bool failed)
{
    return failed ? STATUS_SYSTEM : STATUS_OK;
}

/* For argp parsers: each ends the program with a message when the value is bad. `option` is its
 * name, as in "--count". */
uint64_t cli_integer(const struct argp_state *state, const char *option, const char *text,
                     uint64_t least, uint64_t most);
double cli_real(const struct argp_state *state, const char *option, const char *text, double least,
                double most);
/* Ends the program with the error's message and exit code, unless `ok`. */
void cli_require(const struct argp_state *state, bool ok, const hdx_error *error);

#endif
