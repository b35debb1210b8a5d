#include "problems/snake/snake.h"

#include <string.h>
#include <sys/wait.h>

#include "bench/exec/call.h"
#include "bench/support/template.h"
#include "formats/format.h"
#include "problems/snake/answers.h"
#include "problems/snake/inputs.h"
#include "problems/snake/parts.h"
#include "support/error.h"

enum {
    SOLVE_HIT_A_LIMIT = 4, /* the exit status of "holedox solve" */
};

static hdx_format judge_format(const hdx_puzzle *puzzle)
{
    return hdx_format_for_rule(puzzle->rule);
}

bool snake_hand_over(void *data, hdx_puzzle *puzzle, hdx_error *error)
{
    const puzzle_receiver *to = data;
    const bool ok = to->visit(to->data, puzzle, error);
    hdx_puzzle_free(puzzle);
    return ok;
}

static bool load(const problem *p, const instance_request *request, instance_visitor *visit,
                 void *data, hdx_error *error)
{
    (void)p;
    input_choice choice =
        request->choices ? *(const input_choice *)request->choices : (input_choice){0};
    choice.id = request->id;
    puzzle_list list = {.drain = snake_hand_over, .drain_data = &(puzzle_receiver){visit, data}};
    const bool ok = puzzle_list_load(&list, request->paths, request->count, choice, error) &&
                    puzzle_list_drain(&list, error);
    puzzle_list_free(&list);
    return ok;
}

static bool fits_program(const instance_data *puzzle, hdx_error *why)
{
    return hdx_format_holds(judge_format(puzzle), puzzle, why);
}

static bool go_together(const instance_data *a, const instance_data *b)
{
    return judge_format(a) == judge_format(b);
}

static bool prepare(const problem *p, const instance_data *const *puzzles, size_t count,
                    program_call *call, hdx_error *error)
{
    (void)p;
    const hdx_format format = judge_format(puzzles[0]);
    for (size_t i = 0; i < count; i++)
        if (!hdx_write_puzzle(call->stream, format, puzzles[i], error))
            return false;
    const number_text seed = exact_number(call->seed);
    call->launch.command =
        template_fill(call->pattern, &(placeholder){"seed", seed.text, false}, 1, error);
    return call->launch.command && hdx_write_end(call->stream, format, error);
}

/* An external program that promises only legal moves may have no way but -1 to say that it found
 * none. Ours says "?". */
static void apply_promise(const solver_config *who, run_result *made)
{
    if (who->kind == SOLVER_EXTERNAL && who->promise == HDX_PROMISE_LEGAL &&
        made->stop == HDX_STOP_UNSOLVABLE && !made->solution) {
        made->stop = HDX_STOP_GAVE_UP;
        made->answer = NO_ANSWER;
    }
}

static bool read_output(const problem *p, const instance_data *const *puzzles, size_t count,
                        program_output *output, run_result *results, size_t *done, hdx_error *error)
{
    (void)p, (void)puzzles, (void)error;
    work_ending ending = *output->ending;
    if (output->who->kind == SOLVER_AS_PROCESS && ending.status == W_EXITCODE(SOLVE_HIT_A_LIMIT, 0))
        ending.status = 0;
    output->past_faults = output->past_faults && answers_complete(output->text, &ending, count);
    for (size_t i = 0, offset = 0; output->past_faults && i < count; i++)
        results[i] = answers_next(output->text, &ending, &offset, &output->reasons[i]);
    *done = output->past_faults
                ? count
                : answers_read(output->text, &ending, count, results, output->reasons);
    for (size_t i = 0; i < *done; i++)
        apply_promise(output->who, &results[i]);
    return true;
}

static double check_solution(const instance_data *puzzle, const char *moves, hdx_error *why)
{
    return !puzzle || hdx_replay(puzzle, moves, why) ? (double)strlen(moves) : NO_SOLUTION;
}

/* Each move takes the head to the other colour of a chessboard. */
static bool may_be_cost(const instance_data *instance, double moves, hdx_error *why)
{
    const hdx_puzzle *puzzle = instance;
    const uint32_t parity = hdx_cell_distance(puzzle->snake[0], puzzle->exit) % 2;
    return distance_of_cost(moves) % 2 == parity ||
           HDX_FAIL(why, "every way from the head to the exit has an %s number of moves",
                    parity ? "odd" : "even");
}

static const problem_type snake_type = {
    .noun = "puzzle",
    .format = &snake_format,
    .view = &snake_view,
    .worker = &snake_worker,
    .references = &snake_references,
    .takes_batches = true,
    .load = load,
    .fits_program = fits_program,
    .go_together = go_together,
    .prepare = prepare,
    .read = read_output,
    .reproduce = snake_reproduce,
    .check_solution = check_solution,
    .may_be_cost = may_be_cost,
};

const problem snake_problem = {
    .type = &snake_type,
    .name = "snake",
    .goal = GOAL_MINIMIZE,
    .has_answers = true,
    .counts_moves = true,
    .promise = HDX_PROMISE_EXACT,
    .unsolvable = "-1",
};
