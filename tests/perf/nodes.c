/* Prints the states that a solver expands, as a mean over a file of puzzles. One that it does not
 * finish within the limit counts twice that. Usage: nodes SPEC LIMIT FILE */
#include <fcntl.h>
#include <stdlib.h>

#include "holedox.h"

int main(int count, char **arguments)
{
    if (count != 4)
        return 2;
    hdx_error error;
    const hdx_limits limits = {.expansions = strtoull(arguments[2], NULL, 10)};
    hdx_solver *solver = hdx_solver_new(NULL, arguments[1], &error);
    hdx_reader *reader =
        solver ? hdx_reader_from_fd(open(arguments[3], O_RDONLY), arguments[3], &error) : NULL;
    double total = 0, puzzles = 0;
    for (const hdx_puzzle *puzzle; reader && (puzzle = hdx_reader_next(reader, &error));
         puzzles++) {
        hdx_solver_set_limits(solver, limits);
        const hdx_result *result = hdx_solve(solver, puzzle);
        total += (double)(result->outcome <= HDX_UNSOLVABLE ? result->counters[HDX_EXPANDED]
                                                            : 2 * limits.expansions);
    }
    hdx_reader_free(reader);
    hdx_solver_free(solver);
    if (error.kind != HDX_ERROR_NONE)
        return fprintf(stderr, "%s\n", error.message), 2;
    return printf("%.2f\n", total / puzzles) < 0;
}
