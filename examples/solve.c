/* Using the library: prints the fewest moves for each puzzle on standard input.
 * Build: cc solve.c $(pkg-config --cflags --libs holedox) -o solve */
#include <holedox.h>

int main(void)
{
    hdx_error error = {0};
    hdx_reader *reader = hdx_reader_from_fd(0, "stdin", &error);
    hdx_solver *solver = reader ? hdx_solver_new(NULL, "auto", &error) : NULL;
    if (solver)
        hdx_solver_set_limits(solver, (hdx_limits){.seconds = 10});

    const hdx_puzzle *puzzle;
    while (solver && (puzzle = hdx_reader_next(reader, &error))) {
        const hdx_result *result = hdx_solve(solver, puzzle);
        if (result->outcome == HDX_SOLVED)
            printf("%u moves: %s\n", (unsigned)result->upper, result->moves);
        else if (result->outcome == HDX_UNSOLVABLE)
            printf("no way out\n");
        else
            printf("gave up: at least %u moves\n", (unsigned)result->lower);
    }
    hdx_solver_free(solver);
    hdx_reader_free(reader);

    if (error.kind != HDX_ERROR_NONE)
        (void)fprintf(stderr, "%s\n", error.message);
    return error.kind != HDX_ERROR_NONE || fflush(stdout) != 0;
}
