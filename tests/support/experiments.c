#include "tests/support/experiments.h"

#include "bench/report/details.h"
#include "bench/report/json.h"

void made_start(made_experiment *m, size_t solvers, size_t puzzles, uint32_t rounds, shard_id shard)
{
    hdx_error error;
    m->e = (experiment){.settings = {.seed = UINT64_MAX,
                                     .rounds = rounds,
                                     .limits = {.seconds = 1},
                                     .least_effect = settings_default().least_effect},
                        .shard = shard};
    REQUIRE(experiment_set_problem(&m->e, problem_default(), &error));
    for (size_t i = 0; i < solvers; i++) {
        const char name[] = {(char)('a' + i), '\0'};
        REQUIRE(
            experiment_add_solver(&m->e, &(solver_record){.name = name, .spec = "bfs"}, &error));
    }
    for (m->count = 0; m->count < puzzles; m->count++) {
        const int32_t row = (int32_t)m->count / 32, col = (int32_t)m->count % 32;
        const hdx_cell snake[] = {{row, col}, {row + 1, col}};
        const uint32_t odd = m->count % 2;
        hdx_puzzle *puzzle =
            hdx_puzzle_new(33, 32, NULL, snake, 1 + odd, (hdx_cell){0, 0}, HDX_RULE_STRICT, &error);
        REQUIRE(puzzle && hdx_puzzle_set_text(&puzzle->family, odd ? "odd" : "even", &error));
        m->puzzles[m->count] = puzzle;
        REQUIRE(experiment_offer_instance(&m->e, puzzle, &error));
    }
}

run_record made_run(const made_experiment *m, size_t puzzle, size_t solver, run_outcome outcome,
                    uint64_t ns)
{
    const int32_t answers[RUN_OUTCOME_COUNT] = {MADE_ANSWER,        HDX_ANSWER_UNSOLVABLE,
                                                HDX_ANSWER_UNKNOWN, HDX_ANSWER_UNKNOWN,
                                                HDX_ANSWER_UNKNOWN, MADE_ANSWER + 2};
    static const hdx_stop stops[RUN_OUTCOME_COUNT] = {HDX_STOP_SOLVED,     HDX_STOP_UNSOLVABLE,
                                                      HDX_STOP_TIME_LIMIT, HDX_STOP_MEMORY_LIMIT,
                                                      HDX_STOP_CRASH,      HDX_STOP_WRONG_ANSWER};
    run_record run = {(uint32_t)puzzle, (uint32_t)solver,
                      experiment_trial(&m->e, puzzle, solver)->rounds,
                      .result = result_of_stop(stops[outcome], NULL)};
    const double amount = fmin((double)ns, LARGEST_AMOUNT);
    const double metrics[] = {amount, floor((double)ns / 2), 4096, amount, 1, 2, 3, 4, 5};
    const bool in_worker = m->e.solvers[solver].batch == 0;
    run.result.answer = cost_of_answer(answers[outcome]);
    if (in_worker && run_finished(outcome))
        run.result.lower = run.result.upper = run.result.answer;
    memcpy(run.result.metrics, metrics,
           in_worker ? sizeof metrics : HDX_METRIC_EXPANDED * sizeof *metrics);
    return run;
}

void made_add(made_experiment *m, size_t puzzle, size_t solver, run_outcome outcome, uint64_t ns)
{
    hdx_error error;
    const run_record run = made_run(m, puzzle, solver, outcome, ns);
    REQUIRE(experiment_add_run(&m->e, &run, &error));
}

void made_fill(made_experiment *m, size_t first, size_t end, size_t solver, run_outcome outcome,
               uint64_t ns)
{
    for (size_t puzzle = first; puzzle < end; puzzle++)
        made_add(m, puzzle, solver, outcome, ns);
}

void made_free(made_experiment *m)
{
    experiment_free(&m->e);
    while (m->count > 0)
        hdx_puzzle_free(m->puzzles[--m->count]);
}

char *printed_summaries(const experiment *e)
{
    char *text = NULL;
    size_t size;
    hdx_error error;
    summary s;
    FILE *out = open_memstream(&text, &size);
    REQUIRE(out && summary_compute(&s, e, 0, &error));
    REQUIRE(print_summary_details(out, &s, &error) && print_summary_json(out, &s, &error));
    REQUIRE(fclose(out) == 0);
    summary_free(&s);
    return text;
}
