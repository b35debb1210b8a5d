#include "bench/gen/program_cost.h"

#include <string.h>

#include "formats/format.h"
#include "support/array.h"
#include "support/error.h"

enum {
    COPIES = 8,
    TRIES = 3,
    NS_PER_UNIT = 100,
    LONG_ENOUGH_NS = 20000000,
};

static const hdx_limits limits = {.seconds = 2, .bytes = UINT64_C(1) << 30};

static bool run_once(program_cost *self, const hdx_puzzle *puzzle, uint64_t *cost, uint64_t *work,
                     bool *at_limit, hdx_error *error)
{
    const instance_data *puzzles[COPIES];
    run_result records[COPIES];
    size_t done;
    for (size_t i = 0; i < COPIES; i++)
        puzzles[i] = puzzle;
    const run_request request = {.instances = puzzles, .count = self->copies, .limits = limits};
    if (!runner_run(self->runner, &request, records, &done, error))
        return false;
    if (done == 0)
        return HDX_FAIL_SYSTEM(error, "interrupted");
    const run_result *last = &records[done - 1];
    *cost = (uint64_t)last->metrics[HDX_METRIC_CPU] / NS_PER_UNIT;
    *work += (uint64_t)last->metrics[HDX_METRIC_WALL] * done / NS_PER_UNIT;
    *at_limit = stops_batch(last->stop);
    /* Once one copy takes long enough to be timed, or a limit may be the copies' doing, it goes
     * alone. */
    if (self->copies > 1 && (*at_limit || last->metrics[HDX_METRIC_CPU] > LONG_ENOUGH_NS)) {
        self->copies = 1;
        return run_once(self, puzzle, cost, work, at_limit, error);
    }
    /* A puzzle that it cannot answer is as hard as any. */
    if (*at_limit)
        *cost = (uint64_t)(limits.seconds * 1e9) / NS_PER_UNIT;
    return true;
}

/* Noise only ever adds time, so a new record must stand as the least of several runs. */
static bool measure(void *data, const hdx_puzzle *puzzle, uint64_t doubted, uint64_t *cost,
                    uint64_t *work, bool *at_limit, hdx_error *error)
{
    *cost = hdx_format_for_puzzle(puzzle) == HDX_FORMAT_JSONL ? 0 : UINT64_MAX;
    for (int i = 0; !*at_limit && doubted < *cost && i < TRIES; i++) {
        uint64_t once;
        if (!run_once(data, puzzle, &once, work, at_limit, error))
            return false;
        *cost = HDX_MIN(*cost, once);
    }
    return true;
}

/* A mistyped name of a solver must not be taken for a command. */
static bool is_command(const char *text, const hdx_registry *registry)
{
    const size_t name = strcspn(text, ":=/ ");
    hdx_error unknown;
    hdx_solver *solver = hdx_solver_new(registry, text, &unknown);
    const bool is_spec = solver || text[name] == ':' || text[name] == '\0';
    hdx_solver_free(solver);
    return !is_spec;
}

static bool add_program(program_cost *self, const char *text, hdx_error *error)
{
    char *labelled;
    if (asprintf(&labelled, "%s%s", text[strcspn(text, "=/ ")] == '=' ? "" : "the program=", text) <
        0)
        return HDX_FAIL_MEMORY(error);
    const bool ok = solver_list_add(&self->list, SOLVER_EXTERNAL, labelled, error);
    free(labelled);
    return ok;
}

bool program_cost_start(program_cost *self, gen_request *request, const hdx_registry *registry,
                        hdx_error *error)
{
    if (!request->hard_for || !is_command(request->hard_for, registry))
        return true;
    if (!add_program(self, request->hard_for, error) ||
        !(self->runner = runner_start(&self->list, RUNNER_ANY_CPU, error)))
        return false;
    test_runner subject = {.runner = self->runner,
                           .validator = &(validator){0},
                           .label = self->list.items->label,
                           .promise = HDX_PROMISE_EXACT,
                           .is_program = true,
                           .limits = limits,
                           .batch = COPIES};
    input_style style;
    if (!detect_input_style(&subject, request->rule, &style, NULL, error))
        return false;
    if (style == READS_NOTHING || style == READS_OTHER_FORMAT)
        return HDX_FAIL(error, "%s does not answer an easy puzzle in the %s format", subject.label,
                        hdx_format_name(hdx_format_for_rule(request->rule)));
    self->copies = style == READS_MANY ? COPIES : 1;
    request->program = (cost_meter){measure, self};
    request->free_exit |= request->rule == HDX_RULE_FOLLOW;
    return true;
}

void program_cost_free(program_cost *self)
{
    runner_stop(self->runner);
    solver_list_free(&self->list);
}
