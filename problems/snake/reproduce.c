/* A shell command that feeds puzzles, all of one rule, to a solver. They are in the line itself,
 * or, where that would be too long for a shell, in a new file under $TMPDIR. */

#include <inttypes.h>
#include <unistd.h>

#include "bench/exec/command.h"
#include "bench/support/document.h"
#include "bench/support/shell.h"
#include "bench/support/template.h"
#include "formats/format.h"
#include "problems/snake/parts.h"
#include "puzzle/puzzle.h"
#include "support/error.h"

enum {
    LONGEST_INLINE = 16 << 10,
};

static bool write_puzzles(document *input, const instance_data *const *puzzles, size_t count,
                          hdx_error *error)
{
    const hdx_format format = hdx_format_for_puzzle(puzzles[0]);
    if (!document_start(input, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!hdx_write_puzzle(input->out, format, puzzles[i], error))
            return false;
    return hdx_write_end(input->out, format, error) && document_finish(input, error);
}

static bool write_from_file(FILE *out, document *input, hdx_error *error)
{
    const char *folder = getenv("TMPDIR");
    char *path = NULL;
    if (asprintf(&path, "%s/holedox-fault-XXXXXX", folder && *folder ? folder : P_tmpdir) < 0)
        return HDX_FAIL_MEMORY(error);
    const int fd = mkstemp(path);
    const bool ok = fd >= 0 && close(fd) == 0
                        ? document_save(input, path, FILE_NEW, error)
                        : HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot create %s", path);
    (void)fputs("cat ", out);
    escape_shell(out, path);
    free(path);
    return ok;
}

static bool write_solver(FILE *out, const reproduction *run, hdx_error *error)
{
    const number_text seed = exact_number(run->seed);
    solver_config who = *run->who;
    who.text = template_fill(who.text, &(placeholder){"seed", seed.text, false}, 1, error);
    if (who.kind == SOLVER_EXTERNAL)
        (void)fprintf(out, "HOLEDOX_SEED=%" PRIu32 " ", run->seed);
    if (who.text)
        write_solver_command(out, run->program, run->all, &who);
    if (who.kind != SOLVER_EXTERNAL && !who.built_in)
        (void)fprintf(out, " --seed %" PRIu32, run->seed);
    const bool ok = who.text != NULL;
    free(who.text);
    return ok;
}

bool snake_reproduce(FILE *out, const reproduction *run, hdx_error *error)
{
    document input = {0};
    bool ok = write_puzzles(&input, run->instances, run->count, error);
    if (ok && input.size > LONGEST_INLINE) {
        ok = write_from_file(out, &input, error);
    } else if (ok) {
        (void)fputs("printf ", out);
        escape_printf_format(out, input.text);
    }
    (void)fputs(" | ", out);
    document_free(&input);
    return ok && write_solver(out, run, error);
}
