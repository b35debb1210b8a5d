/* A randomised solver: the head walks at random, mostly towards the exit, and starts again after a
 * number of moves. Try: holedox tune --plugin ./wander.so --solver 'wander:greed={0.0..1.0}' FILE
 * Build: cc -O2 -shared -fPIC $(pkg-config --cflags holedox) wander.c -o wander.so */
#include <holedox.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    GREED,
    RESTART
};
enum {
    LONGEST_WALK = 100000,
    MOST_STEPS = 1000000
};

static const hdx_plugin_option options[] = {
    [GREED] = {"greed", "How often it takes the move that looks best", "0.7", HDX_PLUGIN_REAL, 0, 1,
               NULL},
    [RESTART] = {"restart", "The moves after which it starts again", "1000", HDX_PLUGIN_INTEGER, 1,
                 LONGEST_WALK, NULL},
    {0},
};

/* From 0 up to 1, by a linear congruential generator. */
static double draw(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (double)(*state >> 11) / 0x1p53;
}

static int distance(hdx_cell a, hdx_cell b)
{
    return abs(a.row - b.row) + abs(a.col - b.col);
}

static hdx_move choose(const hdx_move *moves, uint32_t count, hdx_cell goal, double greed,
                       uint64_t *luck)
{
    hdx_move chosen = moves[(uint32_t)(draw(luck) * count)];
    const bool greedy = draw(luck) < greed;
    for (uint32_t i = 0; greedy && i < count; i++)
        if (distance(moves[i].head, goal) < distance(chosen.head, goal))
            chosen = moves[i];
    return chosen;
}

static bool solve(hdx_run *run, const hdx_puzzle *puzzle)
{
    const double *values = hdx_run_state(run);
    const hdx_cell goal = hdx_puzzle_exit(puzzle);
    const uint32_t window = hdx_puzzle_window(puzzle);
    uint64_t luck = hdx_run_seed(run);
    hdx_cell body[HDX_MAX_LENGTH];
    char letters[LONGEST_WALK];
    uint32_t length = 0;
    for (uint32_t step = 0; step < MOST_STEPS; step++) {
        if (length == 0)
            memcpy(body, hdx_puzzle_snake(puzzle), window * sizeof *body);
        if (distance(body[0], goal) == 0)
            return hdx_run_set_moves(run, letters, length);
        if (!hdx_run_expand(run, body[0]))
            return false;
        hdx_move moves[4];
        const uint32_t count = hdx_legal_moves(puzzle, &(hdx_state){body, window, window}, moves);
        if (count == 0 || length == values[RESTART]) {
            length = 0;
            continue;
        }
        const hdx_move move = choose(moves, count, goal, values[GREED], &luck);
        memmove(body + 1, body, (window - 1) * sizeof *body);
        body[0] = move.head;
        letters[length++] = move.letter;
    }
    return hdx_run_give_up(run, "found no way in a million steps");
}

static const hdx_solver_plugin wander = {"wander", "A random walk with restarts", solve};
HDX_PLUGIN(.solver = &wander);
HDX_PLUGIN_EXTENSION(.promise = INFINITY, .randomised = true, .options = options);
