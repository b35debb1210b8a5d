#include <errno.h>
#include <gsl/gsl_errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench/support/build_info.h"
#include "cli/cli.h"
#include "support/array.h"
#include "support/error.h"
#include "support/names.h"

#define HEADING(text)
#define COMMAND(name) extern const cli_command name##_command;
#include "cli/commands.def"
#undef COMMAND

static const cli_command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "cli/commands.def"
#undef COMMAND
};
#undef HEADING

static void print_command(FILE *out, const cli_command *command)
{
    (void)fprintf(out, "  %-9s%s\n  %-9s  $ %s\n", command->name, command->summary, "",
                  command->example);
}

static void print_help(FILE *out)
{
    (void)fputs("Usage: holedox COMMAND [OPTION...] [FILE...]\n"
                "Benchmark, compare and check solvers: of the snake puzzle, or of any problem.\n",
                out);
#define HEADING(text) (void)fputs("\n" text ":\n", out);
#define COMMAND(name) print_command(out, &name##_command);
#include "cli/commands.def"
#undef COMMAND
#undef HEADING
    (void)fputs("\n'holedox COMMAND --help' has more examples, and the command's options.\n"
                "Exit codes: 0 all is well, 1 a solver is at fault, 2 bad usage or input,\n"
                "3 a regression, 4 'solve' hit a limit, 5 the system failed,\n"
                "6 undecided, or a proof is missing.\n",
                out);
}

/* Runs at exit, so that it covers argp's help too. */
static void check_standard_output(void)
{
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return;
    (void)fprintf(stderr, "holedox: cannot write to standard output%s%s\n", errno ? ": " : "",
                  errno ? strerror(errno) : "");
    _exit(STATUS_SYSTEM);
}

static exit_status run_command(const cli_command *command, int argc, char **argv)
{
    /* argp reorders its arguments, so it gets a copy. */
    char **arguments = calloc((size_t)argc, sizeof *arguments);
    hdx_error error;
    if (!arguments) {
        HDX_FAIL_MEMORY(&error);
        return cli_fail(&error);
    }
    char name[32];
    (void)snprintf(name, sizeof name, "holedox %s", command->name);
    memcpy(arguments, argv + 1, (size_t)(argc - 1) * sizeof *arguments);
    arguments[0] = name;
    const exit_status status = command->run(argc - 1, arguments);
    free(arguments);
    return status;
}

static const char *command_at(const void *list, size_t index)
{
    (void)list;
    return index < HDX_COUNT_OF(commands) ? commands[index]->name : NULL;
}

static exit_status dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return STATUS_BAD_INPUT;
    }
    if (argc == 3 && strcmp(argv[1], "help") == 0) {
        static char flag[] = "--help";
        argv[1] = argv[2];
        argv[2] = flag;
    }
    const char *word = argv[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_help(stdout);
        return STATUS_OK;
    }
    if (strcmp(word, "--version") == 0) {
        printf("holedox %s\ncommit %s, built by %s with %s\n", hdx_version(), build_commit,
               build_compiler, build_flags);
        return STATUS_OK;
    }
    hdx_error error;
    size_t index;
    if (!hdx_names_find((hdx_names){"command", "commands", command_at, NULL}, word, &index, &error))
        return cli_fail(&error);
    return run_command(commands[index], argc, argv);
}

static void do_nothing(int number)
{
    (void)number;
}

/* Makes passing `ulimit -f` a failed write, like a full disk. Other programs are not affected: a
 * handler ends with exec, where SIG_IGN would be inherited. */
static void survive_file_size_limit(void)
{
    (void)sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = do_nothing}, NULL);
}

int main(int argc, char **argv)
{
    if (atexit(check_standard_output) != 0)
        return STATUS_SYSTEM;
    survive_file_size_limit();
    argp_err_exit_status = STATUS_BAD_INPUT;
    (void)gsl_set_error_handler_off();
    cli_typed_arguments = argv;
    return (int)dispatch(argc, argv);
}
