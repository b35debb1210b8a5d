/* Usage: agreement [PER_CENT [JOBS]]
 * Holds auto, and auto with its shortcuts off, against the plain solvers on ten million small
 * puzzles and 100,000 cramped ones, or on a share of them. Every solution is replayed. The puzzles
 * do not depend on the number of jobs, which is 2 by default. */
#include <inttypes.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "solvers/catalog.h"
#include "support/array.h"
#include "support/number.h"
#include "tests/support/sample.h"

enum {
    MOST_EXPANSIONS = 100000, /* for the plain solvers */
};

/* The first is what users run. The others reach code that it seldom needs on puzzles this small. */
static const char *const specs[] = {"auto", "auto:probe=off", "auto:probe=off,bound=detour",
                                    "auto:probe=off,bound=off", "auto:probe=off,budget=1"};

static hdx_puzzle *small_puzzle(gsl_rng *random)
{
    const uint32_t length = sample_between(random, 1, 9);
    if (length > 3 && sample_between(random, 0, 3) == 0)
        return sample_chamber(random, length);
    return sample_scattered(random, sample_between(random, 3, 11), length);
}

static hdx_puzzle *cramped_puzzle(gsl_rng *random)
{
    for (;;) {
        const uint32_t length = sample_between(random, 10, 40);
        const uint32_t kind = sample_between(random, 0, 9);
        hdx_puzzle *puzzle = kind < 5   ? sample_chamber(random, length)
                             : kind < 9 ? sample_scattered(random, 9, length)
                                        : sample_packed(random, length);
        if (puzzle->length >= 10)
            return puzzle;
        hdx_puzzle_free(puzzle);
    }
}

static hdx_solver *solver_for(const char *spec)
{
    hdx_error error;
    hdx_solver *solver = hdx_solver_new(NULL, spec, &error);
    if (!solver) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(2);
    }
    return solver;
}

static bool agrees(hdx_solver *solver, const hdx_puzzle *puzzle, int64_t answer)
{
    hdx_error error;
    const hdx_record *result = hdx_solver_run(solver, puzzle);
    return result->answer == answer && (answer < 0 || hdx_replay(puzzle, result->moves, &error));
}

typedef struct {
    const char *title;
    const char *reference;
    hdx_puzzle *(*make)(gsl_rng *);
    uint64_t batch_size; /* one per cent of the puzzles */
} comparison;

static const comparison comparisons[] = {
    {"puzzles of lengths 1 to 9", "bfs", small_puzzle, 100000},
    {"cramped puzzles of lengths 10 to 40", "astar-distance", cramped_puzzle, 1000},
};

/* The jobs share it. */
typedef struct {
    _Atomic uint64_t batches, compared, too_hard, unsolvable, disagreements;
} tally;

static void compare_batch(const comparison *what, uint64_t seed, tally *sums)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, seed);
    hdx_solver *reference = solver_for(what->reference);
    hdx_solver *solvers[HDX_COUNT_OF(specs)];
    for (size_t i = 0; i < HDX_COUNT_OF(specs); i++)
        solvers[i] = solver_for(specs[i]);
    hdx_solver_set_limits(reference, (hdx_limits){.expansions = MOST_EXPANSIONS});
    for (uint64_t done = 0; done < what->batch_size;) {
        hdx_puzzle *puzzle = what->make(random);
        const int64_t answer = hdx_solver_run(reference, puzzle)->answer;
        const bool is_known = answer != HDX_ANSWER_UNKNOWN;
        done += is_known;
        ++*(is_known ? &sums->compared : &sums->too_hard);
        sums->unsolvable += answer == HDX_ANSWER_UNSOLVABLE;
        for (size_t i = 0; i < HDX_COUNT_OF(specs) && is_known; i++) {
            if (agrees(solvers[i], puzzle, answer))
                continue;
            hdx_error error;
            printf("%s does not give %" PRId64 " on\n", specs[i], answer);
            (void)hdx_write_puzzle(stdout, HDX_FORMAT_JSONL, puzzle, &error);
            sums->disagreements++;
        }
        hdx_puzzle_free(puzzle);
    }
    hdx_solver_free(reference);
    for (size_t i = 0; i < HDX_COUNT_OF(specs); i++)
        hdx_solver_free(solvers[i]);
    gsl_rng_free(random);
}

static bool compare(const comparison *what, uint64_t batches, uint64_t jobs)
{
    tally *sums =
        mmap(NULL, sizeof *sums, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (sums == MAP_FAILED) {
        perror("agreement");
        return false;
    }
    for (uint64_t job = 0; job < jobs; job++) {
        if (fork() != 0)
            continue;
        for (uint64_t batch; (batch = ++sums->batches) <= batches;)
            compare_batch(what, batch, sums);
        exit(0);
    }
    bool crashed = false;
    for (int status; wait(&status) > 0;)
        crashed |= status != 0;
    printf("%" PRIu64 " %s against %s, %" PRIu64 " of them unsolvable: %" PRIu64 " disagreements\n",
           sums->compared, what->title, what->reference, sums->unsolvable, sums->disagreements);
    printf("%" PRIu64 " more were too hard for %s\n", sums->too_hard, what->reference);
    const bool is_complete = !crashed && sums->compared == batches * what->batch_size;
    if (!is_complete)
        printf("A job did not finish\n");
    return is_complete && sums->disagreements == 0;
}

int main(int argc, char **argv)
{
    hdx_error error;
    uint64_t share = 100;
    uint64_t jobs = 2;
    if ((argc > 1 && !hdx_parse_integer("PER_CENT", argv[1], 1, 100000, &share, &error)) ||
        (argc > 2 && !hdx_parse_integer("JOBS", argv[2], 1, 256, &jobs, &error))) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    bool ok = true;
    for (size_t i = 0; i < HDX_COUNT_OF(comparisons); i++)
        ok &= compare(&comparisons[i], share, jobs);
    return !ok;
}
